// Random networks that keep each gene's degree, and its number of neighbours in each degree bin.
//
// core/enrichbench/stats/rewiring.py explains the scheme, and makes the same draws in
// the same order; change the two together.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace binox {

using Gene = std::uint32_t;
using Link = std::pair<Gene, Gene>;

inline std::size_t pairs_of(std::size_t genes) { return genes * (genes - 1) / 2; }

// The place of two different genes in a packed lower triangle.
inline std::size_t pair_of(Gene a, Gene b) { return pairs_of(std::max(a, b)) + std::min(a, b); }

// SplitMix64.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {
    state_ = bits();
    state_ = bits();
  }

  std::size_t below(std::size_t bound) { return ((bits() >> 32) * bound) >> 32; }

 private:
  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

inline void sweep(Random& random, std::vector<Link>& links, bool one_bin,
                  std::vector<bool>& present) {
  for (Link& link : links) {
    Link& other = links[random.below(links.size())];
    const auto [a, b] = link;
    auto [c, d] = other;
    // Within one bin, either end of a link may be the one that is exchanged.
    if (one_bin && random.below(2)) std::swap(c, d);
    if (a == d || c == b || present[pair_of(a, d)] || present[pair_of(c, b)]) continue;
    present[pair_of(a, b)] = present[pair_of(c, d)] = false;
    present[pair_of(a, d)] = present[pair_of(c, b)] = true;
    link = {a, d};
    other = {c, b};
  }
}

// How many of `count` random networks link each pair of genes.
inline std::vector<std::uint16_t> pair_counts(const std::vector<Link>& links,
                                              const std::vector<std::int64_t>& degrees,
                                              std::int64_t count, std::uint64_t seed) {
  constexpr int first_sweeps = 10, sweeps_between = 2;
  const auto bin = [&](Gene gene) { return std::lround(std::log(degrees[gene])); };
  std::map<std::pair<long, long>, std::vector<Link>> classes;
  std::vector<bool> present(pairs_of(degrees.size()));
  for (auto [a, b] : links) {
    if (bin(a) > bin(b)) std::swap(a, b);
    classes[{bin(a), bin(b)}].emplace_back(a, b);
    present[pair_of(a, b)] = true;
  }

  Random random(seed);
  std::vector<std::uint16_t> counts(present.size());
  for (std::int64_t index = 0; index < count; ++index) {
    for (auto& [bins, group] : classes) {
      for (int left = index ? sweeps_between : first_sweeps; left > 0; --left) {
        sweep(random, group, bins.first == bins.second, present);
      }
      for (const auto& [a, b] : group) ++counts[pair_of(a, b)];
    }
  }
  return counts;
}

}  // namespace binox
