// The `mottle` command, which is a Lua program.
#pragma once

// Runs mottle.cli in a new Lua state and returns the exit status.
int run_program(int argc, char **argv);
