#include "shared/src/files/standard_output.hpp"

#include <fcntl.h>

#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace surefoot::detail {
namespace {

std::FILE* reserved = nullptr;

}  // namespace

StandardOutputReservation::StandardOutputReservation() {
#ifdef _WIN32
  const int copy = dup(fileno(stdout));
  if (copy >= 0) _setmode(copy, _O_BINARY);
#else
  const int copy = fcntl(fileno(stdout), F_DUPFD_CLOEXEC, 0);
#endif
  if (copy < 0) return;
  reserved = fdopen(copy, "wb");
  if (reserved == nullptr) {
    close(copy);
    return;
  }
  // Not flushed first, so that text which is still in the buffer goes to standard error too.
  dup2(fileno(stderr), fileno(stdout));
}

StandardOutputReservation::~StandardOutputReservation() {
  if (reserved == nullptr) return;
  std::fflush(stdout);
  dup2(fileno(reserved), fileno(stdout));
  std::fclose(std::exchange(reserved, nullptr));
}

std::FILE* standard_output() { return reserved != nullptr ? reserved : stdout; }

}  // namespace surefoot::detail
