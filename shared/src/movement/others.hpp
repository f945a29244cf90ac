// How a hook asks about other characters. Whoever runs the step supplies the answers.
#pragma once

#include <vector>

#include "shared/src/collision/bounds.hpp"
#include "surefoot/entity.hpp"

namespace surefoot::detail {

/// A ball, which may be moved along a line.
class Query {
 public:
  Query(Vec3 origin, Vec3 delta, float radius);

  /// All that it can reach.
  const Bounds& bounds() const { return bounds_; }
  bool moves() const { return length_ > 0; }
  /// For a ball that moves, the share of its way at which it touches the capsule; for one that does
  /// not, the capsule's distance from its centre. Infinite if it does not touch.
  float distance_to(const Capsule& capsule) const;
  bool reaches(const Capsule& capsule) const { return distance_to(capsule) < infinity; }

 private:
  Vec3 origin_;
  Vec3 direction_;
  float length_;
  float radius_;
  Bounds bounds_;
};

/// What one move's hooks were told, in order.
class Answers {
 public:
  void clear() {
    seen_.clear();
    ends_.clear();
  }
  void add(std::span<const Seen> answer) {
    seen_.insert(seen_.end(), answer.begin(), answer.end());
    ends_.push_back(seen_.size());
  }
  std::size_t size() const { return ends_.size(); }
  std::span<const Seen> operator[](std::size_t index) const {
    return std::span(seen_).first(ends_[index]).subspan(index == 0 ? 0 : ends_[index - 1]);
  }

 private:
  std::vector<Seen> seen_;
  std::vector<std::size_t> ends_;
};

class Others {
 public:
  Others() = default;
  Others(const Others&) = delete;
  Others& operator=(const Others&) = delete;
  virtual ~Others() = default;

  /// Those whom a still ball reaches, nearest first, or the first whom a moving one does. The
  /// answer lasts until the next query of the same sort.
  std::span<const Seen> ask(const Query& query);
  /// Adds each later answer to `log`, or to nothing if that is null.
  void log_to(Answers* log) { log_ = log; }

 private:
  /// Adds all whom the query reaches, in any order.
  virtual void find(const Query& query, std::vector<Seen>& found) = 0;

  std::vector<Seen> around_;
  std::vector<Seen> in_the_way_;
  Answers* log_ = nullptr;
};

/// Gives the answers of an earlier run of the move, and then nobody.
class RepeatedOthers final : public Others {
 public:
  /// They must outlast the step.
  void repeat(const Answers& answers) {
    answers_ = &answers;
    next_ = 0;
  }

 private:
  void find(const Query& query, std::vector<Seen>& found) override;

  const Answers* answers_ = nullptr;
  std::size_t next_ = 0;
};

}  // namespace surefoot::detail
