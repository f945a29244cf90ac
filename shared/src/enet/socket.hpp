// Addresses and socket options, on top of ENet's portable sockets.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <enet/enet.h>

#include <string>

#include "surefoot/status.hpp"
#include "surefoot/types.hpp"

namespace surefoot::detail {

inline constexpr std::size_t udp_ip_header_size = 28;
/// Holds about ten thousand small datagrams: ten ticks of a thousand players.
inline constexpr int wanted_socket_buffer = 4 << 20;

/// Starts the system's sockets, where they need it, for the rest of the process.
Status start_sockets();
Result<ENetAddress> resolve(Name address, std::uint16_t port);
/// Asks for large buffers, and returns the size of the receive buffer that the system granted.
int raise_buffers(ENetSocket socket);
/// Empty if a receive buffer of this size is enough.
std::string buffer_warning(int granted);
std::uint16_t local_port(ENetSocket socket);

/// ENet's results do not tell why it stopped reading or sending, but the system's last error does.
enum class SocketResult : std::uint8_t { fine, would_block, failed };
void clear_socket_error();
/// Of the last socket call that set an error since `clear_socket_error`.
SocketResult last_socket_result();
/// Why the last socket call failed.
std::string socket_error();

}  // namespace surefoot::detail
