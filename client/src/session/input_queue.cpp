#include "client/src/session/input_queue.hpp"

#include <algorithm>

#include "shared/src/sim/requests.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t max_frames = 128;
constexpr std::size_t max_edges = 128;

std::uint32_t buttons_of(const Input& input) {
  return static_cast<std::uint32_t>(input.get(field::buttons));
}

}  // namespace

InputQueue::InputQueue(const Input& initial) : current_(initial) {
  frames_.reserve(max_frames);
  edges_.reserve(max_edges);
  requests_.reserve(max_open_requests);
}

InputQueue::Aim InputQueue::aim_of(const Input& input, const Sight& sight) {
  return {input.get(field::yaw), input.get(field::pitch), sight};
}

void InputQueue::add(Time now, const Input& input, const Sight& sight) {
  if (frames_.size() == max_frames) absorb(frames_[max_frames / 2].time);
  frames_.push_back({frames_.empty() ? now : std::max(now, frames_.back().time), input, sight});
  newest_frame_ = now;
  for (Asked& asked : std::span(requests_).subspan(aimed_requests_))
    asked.aim = aim_of(input, sight);
  end_frame();
}

void InputQueue::add(Time now, const Request& request, const Sight& sight) {
  requests_.push_back({request, std::max(now, newest_frame_), aim_of(newest(), sight)});
}

void InputQueue::forget_presses(Time before) {
  absorb(before);
  auto edge = edges_.begin();
  for (; edge != edges_.end() && edge->time <= before; ++edge) buttons_ ^= edge->button;
  edges_.erase(edges_.begin(), edge);
}

std::optional<RequestId> InputQueue::drop_request() {
  if (requests_.empty()) return std::nullopt;
  const RequestId kind = requests_.front().request.kind;
  requests_.erase(requests_.begin());
  end_frame();
  return kind;
}

void InputQueue::absorb(Time until) {
  auto frame = frames_.begin();
  for (; frame != frames_.end() && frame->time <= until; ++frame) {
    const std::uint32_t now_down = buttons_of(frame->input);
    for (std::uint32_t changed = now_down ^ buttons_of(current_); changed != 0;
         changed &= changed - 1) {
      // Only a long pause fills the queue; its oldest edges are then taken as read.
      if (edges_.size() == max_edges) {
        buttons_ ^= edges_.front().button;
        edges_.erase(edges_.begin());
      }
      const std::uint32_t button = changed & (0U - changed);
      edges_.push_back(
          {button, (now_down & button) != 0, frame->time, aim_of(frame->input, frame->sight)});
    }
    current_ = frame->input;
  }
  frames_.erase(frames_.begin(), frame);
}

std::optional<Sight> InputQueue::take(Time until, Command& command) {
  absorb(until);
  // A tick has one aim, so a press from another frame waits for the next tick.
  std::optional<Aim> aim;
  const auto claim = [&](const Aim& wanted) {
    if (!aim) aim = wanted;
    return *aim == wanted;
  };
  std::uint32_t busy = 0;
  std::size_t kept = 0;
  for (const Edge& edge : edges_) {
    if ((busy & edge.button) == 0 && (!edge.down || claim(edge.aim))) {
      buttons_ ^= edge.button;
    } else {
      edges_[kept++] = edge;
    }
    busy |= edge.button;
  }
  edges_.resize(kept);

  // A request goes with the last tick of its frame, as does the input given with it.
  auto asked = requests_.begin();
  while (frames_.empty() && asked != requests_.end() && claim(asked->aim) &&
         command.request(asked->request.kind, asked->request.payload.bytes())) {
    made_at_[command.request_count - 1] = asked->time;
    ++asked;
  }
  requests_.erase(requests_.begin(), asked);
  end_frame();

  command.input = current_;
  command.input.set(field::buttons, static_cast<std::int32_t>(buttons_));
  if (!aim) return std::nullopt;
  command.input.set(field::yaw, aim->yaw);
  command.input.set(field::pitch, aim->pitch);
  return aim->sight;
}

}  // namespace surefoot::detail
