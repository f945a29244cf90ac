// Top-down, by the surface area heuristic over bins. No query's answer depends on the tree's shape.
#include <array>
#include <span>

#include "shared/src/collision/bvh.hpp"

namespace surefoot::detail {
namespace {

constexpr int bin_count = 16;
// From here on groups are halved, which reaches the leaves of the largest level in time.
constexpr int last_free_depth = bvh_max_depth - 24;
// Queries are boxes of about this size, m, so a flat or tiny group is still met often.
constexpr float query_size = 1;

struct Item {
  Bounds bounds;
  std::uint32_t index = 0;
};

struct Group {
  std::span<Item> items;
  Bounds bounds;
};

float along(Vec3 a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }

Vec3 middle(const Item& item) { return (item.bounds.low + item.bounds.high) * 0.5F; }

float chance_of_meeting(const Bounds& bounds) {
  const Vec3 size = bounds.high - bounds.low + Vec3{query_size, query_size, query_size};
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// Leaves are tested whole, so a part-filled one costs as much as a full one.
float cost(const Bounds& bounds, std::size_t count) {
  const std::size_t leaves = (count + bvh_width - 1) / bvh_width;
  return chance_of_meeting(bounds) * static_cast<float>(leaves);
}

Group group_of(std::span<Item> items) {
  Group group{items, {}};
  for (const Item& item : items) group.bounds.add(item.bounds);
  return group;
}

struct Binning {
  int axis = 0;
  float start = 0;
  float scale = 0;
  int bin(const Item& item) const {
    return std::min(static_cast<int>((along(middle(item), axis) - start) * scale), bin_count - 1);
  }
};

struct Cut {
  Binning binning;
  int first_right_bin = 0;
  float cost = infinity;
};

void improve_cut(std::span<const Item> items, const Binning& binning, Cut& best) {
  std::array<Bounds, bin_count> bounds{};
  std::array<std::size_t, bin_count> counts{};
  for (const Item& item : items) {
    const int bin = binning.bin(item);
    bounds[bin].add(item.bounds);
    ++counts[bin];
  }
  std::array<Bounds, bin_count + 1> right{};
  for (int bin = bin_count - 1; bin > 0; --bin) {
    right[bin] = right[bin + 1];
    right[bin].add(bounds[bin]);
  }
  Bounds left;
  std::size_t count = 0;
  for (int bin = 1; bin < bin_count; ++bin) {
    left.add(bounds[bin - 1]);
    count += counts[bin - 1];
    if (counts[bin - 1] == 0 || count == items.size()) continue;
    const float total = cost(left, count) + cost(right[bin], items.size() - count);
    if (total < best.cost) best = {binning, bin, total};
  }
}

/// Reorders the items, and returns how many go to the left.
std::size_t divide(std::span<Item> items, int depth) {
  Bounds middles;
  for (const Item& item : items) middles.add(middle(item));
  Cut best;
  for (int axis = 0; axis < 3 && depth < last_free_depth; ++axis) {
    const float extent = along(middles.high - middles.low, axis);
    if (extent > 1e-6F)
      improve_cut(items, {axis, along(middles.low, axis), bin_count / extent}, best);
  }
  if (best.first_right_bin == 0) return items.size() / 2;
  const auto right = std::partition(items.begin(), items.end(), [&](const Item& item) {
    return best.binning.bin(item) < best.first_right_bin;
  });
  return static_cast<std::size_t>(right - items.begin());
}

Vec3 normal_of(const Triangle& t) {
  const auto edge = [](Vec3 from, Vec3 to) {
    return std::array{double{to.x} - from.x, double{to.y} - from.y, double{to.z} - from.z};
  };
  const auto squared = [](const std::array<double, 3>& a) {
    return a[0] * a[0] + a[1] * a[1] + a[2] * a[2];
  };
  const auto u = edge(t.a, t.b);
  const auto v = edge(t.a, t.c);
  const std::array n{u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                     u[0] * v[1] - u[1] * v[0]};
  const double size = std::sqrt(squared(n));
  // In floats a sliver has no inside, and its edges cover it.
  if (size <= 1e-6 * std::max({squared(u), squared(v), squared(edge(t.b, t.c)), 1e-6})) return {};
  return {static_cast<float>(n[0] / size), static_cast<float>(n[1] / size),
          static_cast<float>(n[2] / size)};
}

void set_lane(BvhNode& node, std::size_t lane, const Bounds& bounds) {
  for (int axis = 0; axis < 3; ++axis) {
    node.low[axis][lane] = along(bounds.low, axis);
    node.high[axis][lane] = along(bounds.high, axis);
  }
}

void fill_node(Bvh& bvh, const std::vector<Triangle>& triangles, std::size_t at, const Group& all,
               int depth) {
  BvhNode node{};
  for (std::size_t lane = 0; lane < bvh_width; ++lane) set_lane(node, lane, {});
  if (all.items.size() <= bvh_width) {
    node.is_leaf = 1;
    node.first_child = static_cast<std::uint32_t>(bvh.faces.size());
    for (const Item& item : all.items) {
      set_lane(node, bvh.faces.size() - node.first_child, item.bounds);
      bvh.faces.push_back({triangles[item.index], normal_of(triangles[item.index]), item.index});
    }
    bvh.nodes[at] = node;
    return;
  }

  std::array<Group, bvh_width> groups{all};
  std::size_t count = 1;
  for (; count < bvh_width; ++count) {
    Group& largest = *std::ranges::max_element(std::span(groups).first(count), {},
                                               [](const Group& g) { return g.items.size(); });
    const std::span<Item> items = largest.items;
    if (items.size() <= bvh_width) break;
    const std::size_t left = divide(items, depth);
    largest = group_of(items.first(left));
    groups[count] = group_of(items.subspan(left));
  }
  node.first_child = static_cast<std::uint32_t>(bvh.nodes.size());
  bvh.nodes.resize(bvh.nodes.size() + count);
  for (std::size_t lane = 0; lane < count; ++lane) {
    set_lane(node, lane, groups[lane].bounds);
    fill_node(bvh, triangles, node.first_child + lane, groups[lane], depth + 1);
  }
  bvh.nodes[at] = node;
}

}  // namespace

Bvh build_bvh(const std::vector<Triangle>& triangles) {
  std::vector<Item> items(triangles.size());
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    const Triangle& t = triangles[i];
    items[i] = {{least(t.a, least(t.b, t.c)), greatest(t.a, greatest(t.b, t.c))}, i};
  }
  Bvh bvh;
  bvh.faces.reserve(items.size());
  bvh.nodes.reserve(items.size() / 5 + 1);
  bvh.nodes.resize(1);
  fill_node(bvh, triangles, 0, group_of(items), 0);
  return bvh;
}

}  // namespace surefoot::detail
