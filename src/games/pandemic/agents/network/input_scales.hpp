#pragma once

#include <array>
#include <cmath>

#include "games/pandemic/rules/variant.hpp"

// How amounts become places on the axes of inputs.hpp. Weights are fitted to these numbers, so a
// change to any of them needs a new version of the weights file.

namespace kibitz::pandemic::scale {

// Places that are finer near 0, which keeps one of its own. `steps` of them lie below 1.
struct RootScale {
  float steps;

  int operator()(float amount) const {
    constexpr float kNothing = 1e-4F;
    return amount <= kNothing ? 0 : 1 + static_cast<int>(steps * std::sqrt(amount));
  }
};

// The same for whole points, where 0 shares its place.
struct PointScale {
  float steps;

  int operator()(int points) const {
    return static_cast<int>(steps * std::sqrt(static_cast<float>(points)));
  }
};

// Chances that a card is turned.
inline constexpr RootScale kEpidemicChance{6.5F};
inline constexpr RootScale kFineRisk{7.5F};
inline constexpr RootScale kCoarseRisk{5.5F};
inline constexpr RootScale kChainRisk{6};
inline constexpr RootScale kBesideRisk{5};
// Expected numbers of cards, outbreaks and cubes.
inline constexpr RootScale kExpectedCards{5.5F};
inline constexpr RootScale kColorOutbreaksNow{9};
inline constexpr RootScale kColorOutbreaksSoon{6};
inline constexpr RootScale kAllOutbreaksNow{8};
inline constexpr RootScale kAllOutbreaksSoon{5};
inline constexpr RootScale kKeptOffNow{6};
inline constexpr RootScale kKeptOff{4};

// Infections before the next turn, just after it and later, each weighted, on top of a base.
struct RiskWeights {
  float base;
  float now;
  float next;
  float later;
};
inline constexpr RiskWeights kSoon{0, 1, 1, 0.5F};
inline constexpr RiskWeights kPressing{0, 1, 0.5F, 0};
inline constexpr RiskWeights kAfterNextTurn{0, 0, 1, 0.5F};
inline constexpr RiskWeights kAnyTime{0, 1, 1, 1};
// A pawn cannot prevent what comes before its turn, so that counts for less.
inline constexpr RiskWeights kUrgency{0, 0.5F, 1, 0.4F};
inline constexpr RiskWeights kThreat{0.3F, 1, 1, 0.5F};
inline constexpr RiskWeights kRelief{0.3F, 0.3F, 1, 0.6F};
inline constexpr float kUrgencySteps = 4;
inline constexpr float kUrgencyRounding = 0.3F;

// Points by a city's cubes: what they threaten, and what treating them would lift.
inline constexpr std::array<float, 1 + kMaxCubesInCity> kThreatPoints = {0, 3, 14, 44};
inline constexpr std::array<float, 1 + kMaxCubesInCity> kBurdenPoints = {0, 5, 16, 40};
inline constexpr int kPointsPerAction = 3;
inline constexpr float kHeatPointsPerCard = 24;
inline constexpr int kHeatPointsPerPlace = 16;
inline constexpr int kHeatWay = 2;
// A wider circle holds more points, so its scale is coarser by this much for each step.
inline constexpr float kCoarserPerStep = 0.2F;
inline constexpr float kThreatSteps = 1.25F;
inline constexpr float kAirThreatSteps = 0.9F;
inline constexpr PointScale kBestRelief{1.5F};
inline constexpr PointScale kAllRelief{1.1F};

// Places for each step of a mean distance, and the places that no real map would reach.
inline constexpr int kStationSpreadPlaces = 5;
inline constexpr int kLeastStationSpread = 6;
inline constexpr int kHotSpreadPlaces = 4;
inline constexpr int kReachPlaces = 3;
inline constexpr int kLeastReach = 4;
inline constexpr int kCoverPlacesPerTwoSteps = 3;

inline constexpr int kCubesPerPlace = 3;
inline constexpr int kSupplyPerPlace = 2;
inline constexpr int kKnownCardsPerPlace = 2;
inline constexpr int kDeckSharePlaces = 14;
// Each of the last turns has a place, and earlier ones share theirs.
inline constexpr int kLastTurns = 8;
inline constexpr int kEarlyTurnsPerPlace = 3;
inline constexpr int kTurnsPerPhase = 4;

}  // namespace kibitz::pandemic::scale
