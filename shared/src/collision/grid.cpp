#include "shared/src/collision/grid.hpp"

namespace surefoot::detail {

void BoundsGrid::Layer::count_within_reach(const Bounds& box, std::int32_t change) {
  const Cell low = cell_of(box.low);
  const Cell high = cell_of(box.high);
  for (int z = low.z - 1; z <= high.z; ++z) {
    for (int x = low.x - 1; x <= high.x; ++x) within_reach[place_of({x, 0, z})] += change;
  }
}

BoundsGrid::Layer& BoundsGrid::layer_for(const Bounds& bounds) {
  constexpr float smallest_cell = 8;
  constexpr float growth = 8;
  const Vec3 size = bounds.high - bounds.low;
  float cell = smallest_cell;
  while (cell < std::max({size.x, size.y, size.z})) cell *= growth;
  for (Layer& layer : layers_) {
    if (layer.cells_per_metre == 1 / cell) return layer;
  }
  Layer& layer = layers_.emplace_back();
  layer.cells_per_metre = 1 / cell;
  layer.first.assign(std::size_t{width} * width * height, none);
  layer.within_reach.assign(std::size_t{width} * width, 0);
  return layer;
}

void BoundsGrid::insert(std::uint32_t index, const Bounds& bounds) {
  // More than a float's last bit at the edge of a level, m.
  constexpr Vec3 rounding{0.1F, 0.1F, 0.1F};
  Layer& layer = layer_for(bounds);
  layer.bounds.add(bounds);
  layer.count_within_reach(bounds, 1);
  layer.largest = greatest(layer.largest, bounds.high - bounds.low + rounding);
  std::uint32_t& first = layer.first[place_of(layer.cell_of(bounds.low))];
  if (index >= items_.size()) items_.resize(std::size_t{index} + 1);
  items_[index] = {bounds, first, none};
  if (first != none) items_[first].previous = index;
  first = index;
}

void BoundsGrid::erase(std::uint32_t index) {
  const Item& item = items_[index];
  Layer& layer = layer_for(item.bounds);
  layer.count_within_reach(item.bounds, -1);
  if (item.next != none) items_[item.next].previous = item.previous;
  if (item.previous != none) {
    items_[item.previous].next = item.next;
  } else {
    layer.first[place_of(layer.cell_of(item.bounds.low))] = item.next;
  }
}

}  // namespace surefoot::detail
