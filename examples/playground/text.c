#include "text.h"

#include <SDL_ttf.h>
#include <math.h>
#include <stdarg.h>

enum {
    FIRST_LETTER = ' ',
    LETTER_COUNT = '~' - ' ' + 1,
    SCREEN_HEIGHT_IN_POINTS = 54, /* Gives 13 points at 720 pixels. */
    LEAST_POINTS = 11
};

static const char *const USUAL_FONTS[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf",        /* Debian and Ubuntu */
    "/usr/share/fonts/dejavu-sans-mono-fonts/DejaVuSansMono.ttf", /* Fedora */
    "/usr/share/fonts/TTF/DejaVuSansMono.ttf",                    /* Arch */
    "/System/Library/Fonts/Menlo.ttc",
};

static TTF_Font *open_font(const char *path, int points, sim_problem *problem)
{
    TTF_Font *font = path ? TTF_OpenFont(path, points) : NULL;
    for (size_t i = 0; !path && !font && i < SDL_arraysize(USUAL_FONTS); i++) {
        font = TTF_OpenFont(USUAL_FONTS[i], points);
    }
    if (!font && path) {
        sim_fail(problem, SIM_BAD_INPUT, "--font %s: %s", path, TTF_GetError());
    } else if (!font) {
        sim_fail(problem, SIM_UNSUPPORTED,
                 "DejaVu Sans Mono is missing: install fonts-dejavu-core, or name another font with --font");
    }
    return font;
}

static SDL_Surface *render_letters(const text *self, TTF_Font *font)
{
    SDL_Surface *all = SDL_CreateRGBSurfaceWithFormat(0, LETTER_COUNT * self->column_pixels, self->row_pixels,
                                                      32, SDL_PIXELFORMAT_RGBA32);
    for (int i = 0; all && i < LETTER_COUNT; i++) {
        SDL_Surface *one =
            TTF_RenderGlyph_Blended(font, (Uint16)(FIRST_LETTER + i), (SDL_Color){255, 255, 255, 255});
        if (one) {
            SDL_SetSurfaceBlendMode(one, SDL_BLENDMODE_NONE);
            SDL_BlitSurface(one, NULL, all, &(SDL_Rect){.x = i * self->column_pixels, .y = 1});
            SDL_FreeSurface(one);
        }
    }
    return all;
}

static bool create_texture(text *self, TTF_Font *font, sim_problem *problem)
{
    TTF_GlyphMetrics(font, 'M', NULL, NULL, NULL, NULL, &self->column_pixels);
    self->row_pixels = TTF_FontHeight(font) + 2;
    SDL_Surface *all = self->column_pixels > 0 ? render_letters(self, font) : NULL;
    if (!all) {
        return sim_fail(problem, SIM_BAD_INPUT, "the font gives no Latin letters: %s", SDL_GetError());
    }
    glGenTextures(1, &self->letters);
    glBindTexture(GL_TEXTURE_2D, self->letters);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, all->w, all->h, 0, GL_RGBA, GL_UNSIGNED_BYTE, all->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    SDL_FreeSurface(all);
    return true;
}

bool text_init(text *self, const char *font, screen size, sim_problem *problem)
{
    *self = (text){0};
    if (TTF_Init() != 0) {
        return sim_fail(problem, SIM_FAILED, "SDL_ttf: %s", TTF_GetError());
    }
    TTF_Font *opened = open_font(font, SDL_max(size.height / SCREEN_HEIGHT_IN_POINTS, LEAST_POINTS), problem);
    const bool is_made = opened && create_texture(self, opened, problem);
    if (opened) {
        TTF_CloseFont(opened);
    }
    TTF_Quit();
    return is_made;
}

void text_begin(text *self, screen size)
{
    self->columns = (double)size.width / self->column_pixels;
    self->rows = (double)size.height / self->row_pixels;
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0, size.width, size.height, 0, -1, 1);
    glMatrixMode(GL_MODELVIEW);
    glBindTexture(GL_TEXTURE_2D, self->letters);
    glEnable(GL_BLEND);
}

void text_end(void)
{
    glDisable(GL_BLEND);
}

void text_fill(const text *self, double column, double row, double columns, double rows, colour shade,
               double opacity)
{
    gl_colour(shade, opacity);
    glRectd(round(column * self->column_pixels), round(row * self->row_pixels),
            round((column + columns) * self->column_pixels), round((row + rows) * self->row_pixels));
}

static void add_letter(const text *self, double x, double y, unsigned char letter)
{
    static const int corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const bool is_known = letter >= FIRST_LETTER && letter < FIRST_LETTER + LETTER_COUNT;
    const double index = (is_known ? letter : '?') - FIRST_LETTER;
    for (size_t i = 0; i < SDL_arraysize(corners); i++) {
        glTexCoord2d((index + corners[i][0]) / LETTER_COUNT, corners[i][1]);
        glVertex2d(x + corners[i][0] * self->column_pixels, y + corners[i][1] * self->row_pixels);
    }
}

void text_print(const text *self, double column, double row, colour shade, const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    gl_colour(shade, 1);
    glEnable(GL_TEXTURE_2D);
    glBegin(GL_QUADS);
    for (int i = 0; line[i]; i++) {
        add_letter(self, round((column + i) * self->column_pixels), round(row * self->row_pixels),
                   (unsigned char)line[i]);
    }
    glEnd();
    glDisable(GL_TEXTURE_2D);
}
