#include "people/analysis/comparison.hpp"

#include <cmath>
#include <map>

namespace kibitz::people {
namespace {

struct Sample {
  // Its deals are participants.
  DealMean pooled;
  // The sum and the count of each participant's values.
  std::map<std::uint32_t, std::pair<double, int>> totals;
};

std::optional<Contrast> paired_contrast(const Sample& first, const Sample& second, bool rate) {
  std::vector<double> differences;
  for (const auto& [participant, own] : first.totals) {
    const auto other = second.totals.find(participant);
    if (other == second.totals.end()) continue;
    differences.push_back(own.first / own.second - other->second.first / other->second.second);
  }
  if (differences.size() < 2) return {};
  return Contrast{
      .participants = static_cast<int>(differences.size()),
      .difference = rate ? clustered_win_difference(differences) : paired_difference(differences)};
}

std::optional<Contrast> unpaired_contrast(const Sample& first, const Sample& second, bool rate) {
  if (first.totals.size() < 2 || second.totals.size() < 2) return {};
  Contrast contrast{
      .participants = static_cast<int>(first.totals.size() + second.totals.size()),
      .difference = unpaired_difference(first.pooled.moments(), second.pooled.moments())};
  if (!rate) return contrast;
  // Newcombe's interval, which stays honest at rates of 0 and 1.
  const Estimate a = first.pooled.rate();
  const Estimate b = second.pooled.rate();
  contrast.difference.estimate.interval = {
      a.value - b.value - std::hypot(a.value - a.interval.low, b.interval.high - b.value),
      a.value - b.value + std::hypot(a.interval.high - a.value, b.value - b.interval.low)};
  // The p-value that goes with that interval, by the normal approximation on its side nearer 0.
  const auto& [value, interval] = contrast.difference.estimate;
  const double margin = value > 0 ? value - interval.low : interval.high - value;
  contrast.difference.p = 2 * normal_cdf(-kZ95 * std::abs(value) / margin);
  return contrast;
}

}  // namespace

Comparison compare(std::span<const Observation> observations, bool paired, bool rate) {
  std::map<int, Sample> samples;
  for (const auto& [participant, group, value] : observations) {
    samples[group].pooled.add(participant, value);
    auto& [sum, count] = samples[group].totals[participant];
    sum += value;
    ++count;
  }
  Comparison comparison;
  for (const auto& [group, sample] : samples) {
    const Estimate estimate = rate ? sample.pooled.rate() : sample.pooled.mean();
    comparison.means.push_back({group, static_cast<int>(sample.totals.size()),
                                static_cast<int>(sample.pooled.games()), estimate.value,
                                sample.totals.size() > 1 && estimate.interval.known()
                                    ? std::optional(estimate.interval)
                                    : std::nullopt});
    for (const auto& [earlier, base] : samples) {
      if (earlier == group) break;
      auto contrast = (paired ? paired_contrast : unpaired_contrast)(sample, base, rate);
      if (!contrast) continue;
      const Difference& difference = contrast->difference;
      if (!difference.estimate.interval.known() && difference.p >= kSignificant) continue;
      contrast->first = group;
      contrast->second = earlier;
      comparison.contrasts.push_back(*contrast);
    }
  }
  return comparison;
}

}  // namespace kibitz::people
