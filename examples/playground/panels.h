/* The words over the picture: the hero's state, its actions and events, the keys, and the settings. */
#ifndef PLAYGROUND_PANELS_H
#define PLAYGROUND_PANELS_H

#include "camera.h"
#include "controls.h"
#include "text.h"

void panels_draw(text *page, const controls *hands, const camera *view, screen size);

#endif
