#pragma once

#include <cstdint>

#include "core/game.hpp"

// Action numbers. Stored results depend on them, so new verbs go at the end.

namespace kibitz::pandemic {

enum class Verb : std::uint8_t {
  // These take a city.
  kDrive,
  kDirect,
  kCharter,
  kShuttle,
  kJoin,  // The Dispatcher's move to another pawn.
  kTake,
  kDiscard,
  kExpert,  // The Operations Expert pays this card for a flight; kTo follows.
  kTo,
  kClose,   // Gives up this station to build one more than the game has.
  kKeep,    // Holds this card back from a cure.
  kRemove,  // For Resilient Population.
  kNext,    // For Forecast, from the top down.
  kGive,    // To seat 0; the four values after it give to seats 1 to 4.
  // These take a colour.
  kTreat = kGive + 5,
  kCure,
  // These take a seat.
  kDispatch,  // The Dispatcher picks another pawn; its move follows.
  kAirlift,   // kTo follows.
  // These take an event.
  kPlay,  // Any but Airlift.
  kDiscardEvent,
  kStore,
  // These take nothing.
  kBuild,
  kPass,  // Gives up the turn's remaining actions.
  kWait,  // Lets this window for events go by.
  kWave,  // Lets windows go by until something happens.
};

inline constexpr int kCityVerbs = static_cast<int>(Verb::kTreat);
inline constexpr int kFirstSmallAction = kCityVerbs * 64;

template <class Target = int>
constexpr Action action(Verb verb, Target target = {}) {
  const int row = static_cast<int>(verb);
  const int first = row < kCityVerbs ? row * 64 : kFirstSmallAction + (row - kCityVerbs) * 8;
  return static_cast<Action>(first + static_cast<int>(target));
}

inline constexpr int kActionCount = action(Verb::kWave) + 1;

// A drive, flight, shuttle or join.
constexpr bool is_travel(Action move) { return move < action(Verb::kTake); }

constexpr Verb give_to(Seat seat) {
  return static_cast<Verb>(static_cast<int>(Verb::kGive) + seat);
}

// An action taken apart. All gifts have the verb kGive, and their `receiver` tells them apart.
struct Move {
  constexpr explicit Move(Action number) {
    const bool small = number >= kFirstSmallAction;
    const int row = small ? kCityVerbs + (number - kFirstSmallAction) / 8 : number / 64;
    const bool gift = !small && row >= static_cast<int>(Verb::kGive);
    verb = gift ? Verb::kGive : static_cast<Verb>(row);
    target = static_cast<std::uint8_t>(number & (small ? 7 : 63));
    receiver = static_cast<Seat>(row - static_cast<int>(Verb::kGive));
  }

  template <class Target>
  [[nodiscard]] constexpr Target as() const {
    return static_cast<Target>(target);
  }

  [[nodiscard]] constexpr bool plays_event() const {
    return verb == Verb::kPlay || verb == Verb::kAirlift;
  }

  Verb verb{};
  std::uint8_t target = 0;
  Seat receiver = 0;
};

}  // namespace kibitz::pandemic
