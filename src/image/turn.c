#include "image/turn.h"

bool turn_wait(Turn *turn, int number) {
    pthread_mutex_lock(&turn->lock);
    while (turn->next < number && !turn->cancelled) pthread_cond_wait(&turn->changed, &turn->lock);
    bool came = !turn->cancelled;
    pthread_mutex_unlock(&turn->lock);
    return came;
}

void turn_pass(Turn *turn) {
    pthread_mutex_lock(&turn->lock);
    turn->next++;
    pthread_cond_broadcast(&turn->changed);
    pthread_mutex_unlock(&turn->lock);
}

void turn_cancel(Turn *turn) {
    pthread_mutex_lock(&turn->lock);
    turn->cancelled = true;
    pthread_cond_broadcast(&turn->changed);
    pthread_mutex_unlock(&turn->lock);
}
