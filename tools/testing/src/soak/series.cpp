#include "tools/testing/src/soak/series.hpp"

#include <algorithm>

namespace surefoot::detail {

void Series::Bucket::merge(const Bucket& other) {
  sum += other.sum;
  count += other.count;
  min = std::min(min, other.min);
  max = std::max(max, other.max);
}

void Series::add(double seconds, double value) {
  for (; seconds >= width_ * max_buckets; width_ *= 2) {
    std::vector<Bucket> merged((buckets_.size() + 1) / 2);
    for (std::size_t i = 0; i < buckets_.size(); ++i) merged[i / 2].merge(buckets_[i]);
    buckets_ = std::move(merged);
  }
  const auto index = static_cast<std::size_t>(std::max(seconds, 0.0) / width_);
  if (index >= buckets_.size()) buckets_.resize(index + 1);
  buckets_[index].merge({value, 1, value, value});
}

}  // namespace surefoot::detail
