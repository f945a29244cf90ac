// A character's entities after each saved move.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "shared/src/movement/entity_list.hpp"

namespace surefoot::detail {

/// A ring, by index. Each entry has room for the most entities that the character has had at once.
class SavedEntities {
 public:
  explicit SavedEntities(std::size_t entries) : marks_(entries) {}

  void save(std::size_t index, const Entities& entities) {
    if (entities.all().size() > stride_) widen(std::bit_ceil(entities.all().size()));
    marks_[index] = EntityList::mark(entities);
    std::ranges::copy(entities.all(), saved_.data() + index * stride_);
  }
  std::span<const Entity> live(std::size_t index) const {
    return std::span(saved_).subspan(index * stride_, marks_[index].count);
  }
  void load(std::size_t index, Entities& entities) const {
    EntityList::go_back(entities, marks_[index]);
    std::ranges::copy(live(index), EntityList::live(entities).begin());
  }

 private:
  void widen(std::size_t stride) {
    std::vector<Entity> wider(marks_.size() * stride);
    for (std::size_t i = 0; i < marks_.size(); ++i)
      std::ranges::copy(live(i), wider.data() + i * stride);
    saved_ = std::move(wider);
    stride_ = stride;
  }

  std::vector<EntityList::Mark> marks_;
  std::vector<Entity> saved_;
  std::size_t stride_ = 0;
};

}  // namespace surefoot::detail
