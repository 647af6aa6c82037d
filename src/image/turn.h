// Lets numbered tasks on several threads through a section one by one, in order.
#pragma once

#include <pthread.h>
#include <stdbool.h>

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int next;
    bool cancelled;
} Turn;

#define TURN_INIT ((Turn){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0, false})

// Waits until `number` tasks have passed. False if the turn was cancelled.
bool turn_wait(Turn *turn, int number);
void turn_pass(Turn *turn);
void turn_cancel(Turn *turn);
