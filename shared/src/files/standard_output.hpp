// Keeping standard output for one file, such as a report.
#pragma once

#include <cstdio>

namespace surefoot::detail {

/// While one exists, only a FileWriter for "-" reaches standard output. Whatever else the process
/// prints there, a game's own code included, goes to standard error. They do not nest.
class StandardOutputReservation {
 public:
  StandardOutputReservation();
  StandardOutputReservation(const StandardOutputReservation&) = delete;
  StandardOutputReservation& operator=(const StandardOutputReservation&) = delete;
  ~StandardOutputReservation();
};

/// The stream that "-" names. It is `stdout` unless there is a reservation.
std::FILE* standard_output();

}  // namespace surefoot::detail
