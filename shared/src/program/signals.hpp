// Signals, turned into flags for a program's loop to read.
#pragma once

namespace surefoot::cli {

/// From now on SIGTERM and SIGINT ask for a stop, and a closed pipe or a limit on file size is an
/// error and not a signal. A second SIGINT ends the process at once.
void catch_stop_signals();
bool stop_asked();

/// From now on SIGHUP asks for a reload.
void catch_reload_signal();
/// True once for each time, or run of times, that it was asked.
bool take_reload_request();

}  // namespace surefoot::cli
