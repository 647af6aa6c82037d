#include "image/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static bool is_standard_output(const char *path) { return strcmp(path, "-") == 0; }

// The length of the path up to and with its last slash.
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

bool follow_links(const char *path, char target[PATH_MAX]) {
    char link[PATH_MAX];
    size_t length = strlen(path), kept = 0;
    for (int hops = 0; hops < MAX_LINKS; hops++, path = link) {
        errno = ENAMETOOLONG;
        if (kept + length >= PATH_MAX) return false;
        memcpy(target + kept, path, length);
        target[kept + length] = '\0';
        ssize_t size = readlink(target, link, sizeof link);
        if (size <= 0) return true;
        length = (size_t)size;
        kept = link[0] == '/' ? 0 : (size_t)folder_length(target);
    }
    errno = ELOOP;
    return false;
}

bool is_stream(const char *path) {
    struct stat status;
    if (is_standard_output(path)) return true;
    // These name a descriptor, even where it leads to a plain file.
    if (strcmp(path, "/dev/stdout") == 0 || strncmp(path, "/dev/fd/", 8) == 0) return true;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

bool output_failed(const Output *output, Error *error) {
    const char *cause = strerror(errno);
    if (!output->name) return fail_memory(error);
    if (is_standard_output(output->name))
        return fail(error, "cannot write to standard output: %s", cause);
    return fail(error, "cannot write %.900s: %s", output->name, cause);
}

static bool make_folder(Output *output, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) return true;
    size_t size = sizeof(Leftover *) * (size_t)(output->folder_count + 1);
    Leftover **folders = realloc(output->folders, size);
    if (!folders) return false;
    output->folders = folders;
    Leftover *folder = leftover_add(path);
    if (!folder) return false;
    if (mkdir(path, 0777) == 0) {
        folders[output->folder_count++] = folder;
        return true;
    }
    int cause = errno;
    leftover_forget(folder);
    errno = cause;
    return cause == EEXIST; // a parallel job was quicker
}

static bool make_folders(Output *output) {
    bool made = true;
    for (char *slash = output->target; made && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        made = make_folder(output, output->target);
        *slash = '/';
    }
    return made;
}

static int create_temporary(Output *output, mode_t mode) {
    static unsigned serial;
    char path[PATH_MAX + 40];
    int descriptor;
    do {
        (void)snprintf(path, sizeof path, "%.*s.mottle-%ld-%u.tmp", folder_length(output->target),
                       output->target, (long)getpid(), serial++);
        descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor < 0 || (output->temporary = leftover_add(path))) return descriptor;
    close(descriptor);
    unlink(path);
    errno = ENOMEM;
    return -1;
}

// Everything that would make the rename fail is found here, before any file of a set is replaced.
static int open_beside_target(Output *output) {
    struct stat old;
    char target[PATH_MAX];
    if (!follow_links(output->name, target) || !(output->target = strdup(target))) return -1;
    bool exists = stat(output->target, &old) == 0;
    if (!exists && errno != ENOENT) return -1;
    if (exists ? S_ISDIR(old.st_mode) : !output->target[folder_length(output->target)]) {
        errno = EISDIR;
        return -1;
    }
    if (exists && access(output->target, W_OK) != 0) return -1;

    sigset_t signals;
    leftovers_lock(&signals);
    int descriptor = -1;
    if (exists || make_folders(output)) descriptor = create_temporary(output, exists ? 0600 : 0666);
    leftovers_unlock(&signals);
    if (descriptor < 0 || !exists) return descriptor;
    // Only root may keep the owner, and some file systems keep neither owner nor mode.
    if (fchown(descriptor, old.st_uid, old.st_gid) != 0)
        (void)!fchown(descriptor, (uid_t)-1, old.st_gid);
    (void)fchmod(descriptor, old.st_mode & 0777);
    return descriptor;
}

static int open_descriptor(Output *output) {
    if (!is_stream(output->name)) return open_beside_target(output);
    if (!is_standard_output(output->name) && strcmp(output->name, "/dev/stdout") != 0)
        return open(output->name, O_WRONLY | O_APPEND | O_CLOEXEC);
    (void)fflush(stdout);
    return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

bool output_open(Output *output, const char *path, Error *error) {
    if (!path) {
        output->stream = open_memstream(&output->memory, &output->memory_size);
        return output->stream || fail_memory(error);
    }
    if (!(output->name = strdup(path))) return fail_memory(error);
    sigset_t signals;
    leftovers_lock(&signals);
    leftovers_watch();
    output->watching = true;
    leftovers_unlock(&signals);

    int descriptor = open_descriptor(output);
    if (descriptor < 0) return output_failed(output, error);
    if ((output->stream = fdopen(descriptor, "wb"))) return true;
    close(descriptor);
    return fail_memory(error);
}

bool output_write(Output *output, const void *bytes, size_t size, Error *error) {
    output->size += size;
    return !size || fwrite(bytes, 1, size, output->stream) == size || output_failed(output, error);
}

bool output_close(Output *output, Error *error) {
    FILE *stream = output->stream;
    output->stream = NULL;
    if (fclose(stream) != 0) return output_failed(output, error);
    return output->name || output->memory || fail_memory(error);
}

static void forget_leftovers(Output *output, bool remove) {
    if (output->temporary) {
        if (remove) unlink(output->temporary->path);
        leftover_forget(output->temporary);
        output->temporary = NULL;
    }
    while (output->folder_count > 0) {
        Leftover *folder = output->folders[--output->folder_count];
        if (remove) rmdir(folder->path);
        leftover_forget(folder);
    }
}

bool outputs_commit(Output *const *outputs, size_t count, Error *error) {
    sigset_t signals;
    leftovers_lock(&signals);
    bool renamed = true;
    for (size_t i = 0; renamed && i < count; i++) {
        Output *output = outputs[i];
        if (!output->temporary) continue;
        renamed = rename(output->temporary->path, output->target) == 0;
        if (renamed)
            forget_leftovers(output, false);
        else
            output_failed(output, error);
    }
    leftovers_unlock(&signals);
    return renamed;
}

void output_release(Output *output) {
    if (output->stream) (void)fclose(output->stream);
    if (output->watching) {
        sigset_t signals;
        leftovers_lock(&signals);
        forget_leftovers(output, true);
        leftovers_unwatch();
        leftovers_unlock(&signals);
    }
    free(output->name);
    free(output->target);
    free(output->folders);
    free(output->memory);
    *output = (Output){0};
}

FILE *open_spool(void) {
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/mottle-XXXXXX", folder && *folder ? folder : "/tmp");
    sigset_t signals;
    leftovers_lock(&signals);
    int descriptor = mkstemp(path);
    if (descriptor >= 0) unlink(path);
    leftovers_unlock(&signals);
    if (descriptor < 0) return NULL;
    FILE *spool = fdopen(descriptor, "w+b");
    if (!spool) close(descriptor);
    return spool;
}
