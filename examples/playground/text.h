/* A grid of letters over the picture. Places are in columns and rows, from the top left. */
#ifndef PLAYGROUND_TEXT_H
#define PLAYGROUND_TEXT_H

#include "gl.h"
#include "window.h"

typedef struct text {
    GLuint letters; /* A texture, with printable ASCII in one row. */
    int column_pixels, row_pixels;
    double columns, rows; /* On the screen. */
} text;

/* With NULL for `font`, it looks in the usual places. What it makes lasts as long as the window. */
bool text_init(text *self, const char *font, screen size, sim_problem *problem);

void text_begin(text *self, screen size);
void text_end(void);

void text_fill(const text *self, double column, double row, double columns, double rows, colour shade,
               double opacity);
void text_print(const text *self, double column, double row, colour shade, const char *format, ...)
    __attribute__((format(printf, 5, 6)));

#endif
