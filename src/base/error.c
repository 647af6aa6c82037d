#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

static void describe(Error *error, Site site, const char *format, va_list arguments) {
    int used = 0;
    if (site.file)
        used = snprintf(error->text, sizeof error->text, "%.700s:%d: ", site.file, site.line);
    (void)vsnprintf(error->text + used, sizeof error->text - (size_t)used, format, arguments);
}

bool fail(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(error, (Site){0}, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_at(Error *error, Site site, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(error, site, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_memory(Error *error) { return fail(error, "out of memory"); }
