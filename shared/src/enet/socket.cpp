#include "shared/src/enet/socket.hpp"

#include <cerrno>
#include <system_error>

namespace surefoot::detail {

Status start_sockets() {
  static const bool started = enet_initialize() == 0;
  return started ? Status() : Status::error("the system's sockets could not be started");
}

Result<ENetAddress> resolve(Name address, std::uint16_t port) {
  const std::string name(address);
  if (name.empty()) return Status::error("the address is empty: give one such as 127.0.0.1");
  if (name.find(':') != std::string::npos) {
    return Status::error("\"" + name + "\" is not an IPv4 address or host name; ENet has no IPv6");
  }
  ENetAddress resolved{};
  if (enet_address_set_host_ip(&resolved, name.c_str()) != 0 &&
      enet_address_set_host(&resolved, name.c_str()) != 0) {
    return Status::error("no IPv4 address was found for \"" + name + "\"");
  }
  resolved.port = port;
  return resolved;
}

int raise_buffers(ENetSocket socket) {
  enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, wanted_socket_buffer);
  enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, wanted_socket_buffer);
  int granted = 0;
#ifdef _WIN32
  int size = sizeof granted;
#else
  socklen_t size = sizeof granted;
#endif
  getsockopt(socket, SOL_SOCKET, SO_RCVBUF, reinterpret_cast<char*>(&granted), &size);
#ifdef __linux__
  granted /= 2;  // Linux reports double, to cover its bookkeeping.
#endif
  return granted;
}

std::string buffer_warning(int granted) {
  if (granted >= wanted_socket_buffer) return {};
  return "the socket's receive buffer is " + std::to_string(granted / 1024) +
         " KiB, so a match of hundreds may lose packets; on Linux, set net.core.rmem_max to " +
         std::to_string(wanted_socket_buffer);
}

std::uint16_t local_port(ENetSocket socket) {
  ENetAddress address{};
  return enet_socket_get_address(socket, &address) == 0 ? address.port : 0;
}

void clear_socket_error() {
#ifdef _WIN32
  WSASetLastError(0);
#else
  errno = 0;
#endif
}

SocketResult last_socket_result() {
#ifdef _WIN32
  const int error = WSAGetLastError();
  if (error == WSAEWOULDBLOCK) return SocketResult::would_block;
  // Other calls share this variable, so only Winsock's own codes count.
  return error >= WSABASEERR ? SocketResult::failed : SocketResult::fine;
#else
  if (errno == EWOULDBLOCK) return SocketResult::would_block;
  return errno != 0 ? SocketResult::failed : SocketResult::fine;
#endif
}

std::string socket_error() {
#ifdef _WIN32
  const int error = WSAGetLastError();
  // Windows' own text for the commonest mistake is hard to follow, and Wine has none.
  return error == WSAEADDRINUSE ? "Address already in use" : std::system_category().message(error);
#else
  return std::generic_category().message(errno);
#endif
}

}  // namespace surefoot::detail
