// A quantity over time, in bounded memory: as the run grows, neighbouring buckets merge.
#pragma once

#include <limits>
#include <vector>

namespace surefoot::detail {

class Series {
 public:
  static constexpr std::size_t max_buckets = 256;

  struct Bucket {
    double sum = 0, count = 0;
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();

    double mean() const { return count > 0 ? sum / count : 0; }
    void merge(const Bucket& other);
  };

  void add(double seconds, double value);
  /// Each is `width` seconds long, from time 0. Some may be empty.
  const std::vector<Bucket>& buckets() const { return buckets_; }
  double width() const { return width_; }

 private:
  std::vector<Bucket> buckets_;
  double width_ = 0.2;
};

}  // namespace surefoot::detail
