// A whole picture in memory: an atlas, or the input of an encoder that cannot stream.
#pragma once

#include "base/sink.h"

// As a sink it takes one cell, whose top left corner is at `left`, `top`.
typedef struct {
    Sink sink;
    int width, height;
    int left, top;
    unsigned char *pixels; // rows without padding; zero where nothing was put
} Picture;

// Takes the cell's size and kind of pixel from `cell`. Free `pixels` when done.
bool picture_init(Picture *picture, const Sink *cell, int columns, int rows, Error *error);

// Hands the picture to a sink of its size, strip by strip.
bool picture_send(const Picture *picture, Sink *sink, int threads, Error *error);
