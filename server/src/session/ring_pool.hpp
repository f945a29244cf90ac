// Each player has rings with a row for each recent tick, and a tick uses about the same row of
// everyone's. So several players' rings are interleaved, and those rows share a page.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

namespace surefoot::detail {

/// It must outlive its rings. Their memory is reused, and never freed.
template <class T>
class RingPool {
 public:
  class Ring {
   public:
    /// Has no rows.
    Ring() = default;
    explicit operator bool() const { return first_ != nullptr; }
    T* row(std::size_t index) const { return first_.get() + index * stride_; }

   private:
    friend class RingPool;
    struct GiveBack {
      RingPool* pool;
      void operator()(T* first) const { pool->free_.push_back(first); }
    };

    Ring(T* first, RingPool* pool) : first_(first, {pool}), stride_(pool->width_ * interleaved) {}

    std::unique_ptr<T, GiveBack> first_{nullptr, {nullptr}};
    std::size_t stride_ = 0;
  };

  /// Each ring has `rows` rows of `width` items.
  RingPool(std::size_t rows, std::size_t width) : rows_(rows), width_(width) {}
  RingPool(const RingPool&) = delete;
  RingPool& operator=(const RingPool&) = delete;

  std::size_t rows() const { return rows_; }
  std::size_t width() const { return width_; }

  /// A ring of default items.
  Ring take() {
    if (free_.empty()) {
      std::vector<T>& block = blocks_.emplace_back(rows_ * width_ * interleaved);
      free_.reserve(blocks_.capacity() * interleaved);
      for (std::size_t i = interleaved; i-- > 0;) free_.push_back(block.data() + i * width_);
    }
    Ring ring(free_.back(), this);
    free_.pop_back();
    for (std::size_t i = 0; i < rows_; ++i) std::fill_n(ring.row(i), width_, T{});
    return ring;
  }

 private:
  static constexpr std::size_t interleaved = 16;

  std::size_t rows_;
  std::size_t width_;
  std::vector<std::vector<T>> blocks_;
  std::vector<T*> free_;
};

}  // namespace surefoot::detail
