// A tick visits every player's objects in turn. If the heap has put each on a page of its own,
// finding that page takes longer than reading it. A pool keeps those of one type side by side.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace surefoot::detail {

/// Its objects never move, and it must outlive them. Their places are reused, and never freed.
template <class T>
class Pool {
 public:
  /// Owns an object, as a `unique_ptr` does.
  class Pointer {
   public:
    Pointer() = default;
    T* get() const { return place_ ? &**place_ : nullptr; }
    T& operator*() const { return **place_; }
    T* operator->() const { return &**place_; }
    explicit operator bool() const { return place_ != nullptr; }

   private:
    friend class Pool;
    struct GiveBack {
      Pool* pool;
      void operator()(std::optional<T>* place) const {
        place->reset();
        pool->free_.push_back(place);
      }
    };

    Pointer(std::optional<T>* place, Pool* pool) : place_(place, {pool}) {}

    std::unique_ptr<std::optional<T>, GiveBack> place_{nullptr, {nullptr}};
  };

  Pool() = default;
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  template <class... Arguments>
  Pointer make(Arguments&&... arguments) {
    if (free_.empty()) {
      Block& block = *blocks_.emplace_back(std::make_unique<Block>());
      free_.reserve(blocks_.capacity() * block.size());
      for (std::size_t i = block.size(); i-- > 0;) free_.push_back(&block[i]);
    }
    free_.back()->emplace(std::forward<Arguments>(arguments)...);
    Pointer made(free_.back(), this);
    free_.pop_back();
    return made;
  }

 private:
  using Block = std::array<std::optional<T>, 32>;

  std::vector<std::unique_ptr<Block>> blocks_;
  std::vector<std::optional<T>*> free_;
};

template <class T>
using Pooled = typename Pool<T>::Pointer;

}  // namespace surefoot::detail
