#include "lab/fit/tune_space.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "core/portable_math.hpp"

namespace kibitz::lab {
namespace {

double axis_knee(const OptionSpec& spec, double start) {
  const double size = std::max(std::abs(start), std::abs(parse_number(spec.fallback).value_or(0)));
  // A trial must move a whole number far enough to round to its neighbour.
  if (spec.kind == OptionSpec::Kind::kInteger) return std::max(size / 2, 2.0);
  if (spec.range.min > 0) return 0;
  return size > 0 ? size / 2 : (spec.range.max - spec.range.min) / 10;
}

double axis_place(const TuneSpace::Axis& axis, double value) {
  if (axis.knee == 0) return portable_log(value);
  const double x = std::abs(value) / axis.knee;
  return std::copysign(portable_log(x + std::sqrt(x * x + 1)), value);
}

double axis_value(const TuneSpace::Axis& axis, double place) {
  double value = portable_exp(place);
  if (axis.knee != 0) value = axis.knee * (value - 1 / value) / 2;
  value = axis.spec.kind == OptionSpec::Kind::kInteger
              ? std::round(value)
              : *parse_number(fmt::format("{:.4g}", value));
  return std::clamp(value + 0.0, axis.spec.range.min, axis.spec.range.max);
}

bool has_tunables(const AgentType& agent) {
  return std::ranges::any_of(agent.info.parameters, &OptionSpec::tunable);
}

[[noreturn]] void refuse_untunable(const GameType& game, const AgentType& agent) {
  std::vector<std::string> others;
  for (const AgentType& other : game.agents()) {
    if (has_tunables(other)) others.push_back(other.info.name);
  }
  throw InputError(fmt::format("{} has no tunable parameters; {}", agent.info.name,
                               others.empty()
                                   ? "nor has any other agent of " + game.info().name
                                   : fmt::format("these have: {}", fmt::join(others, ", "))));
}

}  // namespace

TuneSpace::TuneSpace(const GameType& game, std::string_view spec,
                     const std::vector<std::string>& only) {
  const AgentSpec parsed = parse_agent_spec(spec);
  const AgentType& agent = game.agent(parsed.name);
  if (!has_tunables(agent)) refuse_untunable(game, agent);
  name_ = agent.info.name;
  const Options options =
      at_place("agent " + name_, [&] { return Options(agent.info.parameters, parsed.parameters); });

  std::vector<std::string> tunables;
  for (const OptionSpec& parameter : options.specs()) {
    if (parameter.tunable) tunables.push_back(parameter.name);
  }
  for (const std::string& name : only) require_name("tunable parameter", name, tunables);

  for (const OptionSpec& parameter : options.specs()) {
    if (parameter.tunable && (only.empty() || find_name(parameter.name, only))) {
      const double start = options.real(parameter.name);
      axes_.push_back({parameter, start, axis_knee(parameter, start)});
    } else if (options.given(parameter.name)) {
      fixed_ += fmt::format("{}={},", parameter.name, options.text(parameter.name));
    }
  }
}

std::vector<double> TuneSpace::start() const {
  std::vector<double> point;
  point.reserve(axes_.size());
  for (const Axis& axis : axes_) point.push_back(axis_place(axis, axis.start));
  return point;
}

void TuneSpace::confine(std::span<double> point) const {
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    const Axis& axis = axes_[i];
    point[i] = std::clamp(point[i], axis_place(axis, axis.spec.range.min),
                          axis_place(axis, axis.spec.range.max));
  }
}

std::vector<double> TuneSpace::values_at(std::span<const double> point) const {
  std::vector<double> values(axes_.size());
  std::ranges::transform(axes_, point, values.begin(), axis_value);
  return values;
}

std::string TuneSpace::spec_at(std::span<const double> point) const {
  const std::vector<double> values = values_at(point);
  std::string spec = name_ + ':' + fixed_;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    spec += fmt::format("{}{}={}", i == 0 ? "" : ",", axes_[i].spec.name, values[i]);
  }
  return spec;
}

}  // namespace kibitz::lab
