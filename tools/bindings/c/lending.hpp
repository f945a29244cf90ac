// What a session keeps so that the caller can go on reading it: poses, entities and an event.
#pragma once

#include <deque>
#include <vector>

#include "tools/bindings/c/convert.hpp"
#include "tools/bindings/c/values.hpp"

namespace surefoot::c {

/// The caller's array of structs that can grow.
template <class T>
struct OutArray {
  T* items;
  std::int32_t size;
  std::int32_t capacity;
  std::int32_t* count;
};

/// The poses or entities that one function last gave. It allocates only when there are more than
/// ever before.
template <class Item>
class LentList {
 public:
  /// `writable` is for the fields of entities.
  explicit LentList(const RuleSet& rules, bool writable = false)
      : rules_(rules), writable_(writable) {}

  /// `write` fills a span with as many as fit, and returns how many that was.
  template <class CItem, class Write>
  void give(const OutArray<CItem>& out, const Write& write) {
    for (; lent_ > 0; --lent_) values_[lent_ - 1].recall();
    std::size_t count = 0;
    while ((count = write(std::span(items_))) == items_.size()) items_.resize(2 * count + 8);
    give_array(out.items, out.size, out.capacity, out.count, count, [&](std::size_t i) {
      if (i == values_.size()) values_.emplace_back(rules_);
      lent_ = i + 1;
      return lend(items_[i], values_[i]);
    });
  }

 private:
  static sf_pose lend(const Pose& pose, LentValues& values) {
    sf_pose lent = pose_of(pose, values.lend(pose.shown, pose.values));
    lent.base = number(pose.base);
    return lent;
  }
  sf_entity lend(Entity& entity, LentValues& values) const {
    return entity_of(entity, values.lend(entity, writable_));
  }

  const RuleSet& rules_;
  bool writable_;
  std::vector<Item> items_;
  std::deque<LentValues> values_;
  std::size_t lent_ = 0;
};

/// A copy of what the latest event borrows.
class LentEvent {
 public:
  explicit LentEvent(const RuleSet& rules) : values_(rules) {}

  /// Ends the last loan, and sets the members that both ends' events have.
  template <class Event, class CEvent>
  void lend(const Event& event, CEvent& out) {
    recall();
    state_ = event.state;
    input_ = event.input;
    bytes_.assign(event.bytes.begin(), event.bytes.end());
    text_ = event.text;
    out.kind = number(event.kind);
    out.character = number(event.character);
    out.tick = event.tick;
    out.outcome = number(event.outcome);
    out.values = values_.lend(state_, input_);
    out.view = to_c(event.view);
    out.bytes = bytes_.data();
    out.bytes_size = count_of(bytes_);
    out.text = text_.c_str();
    out.text_size = count_of(text_);
    out.entity = number(event.entity);
    out.entity_kind = number(event.entity_kind);
    out.position = to_c(event.position);
  }
  void recall() { values_.recall(); }

 private:
  State state_;
  Input input_;
  std::vector<std::byte> bytes_;
  std::string text_;
  LentValues values_;
};

}  // namespace surefoot::c
