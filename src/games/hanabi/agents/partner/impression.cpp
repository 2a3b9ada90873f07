#include "games/hanabi/agents/partner/impression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/error.hpp"

namespace kibitz::hanabi {
namespace {

// Habits that tend to come together, and how common such players are taken to be.
struct PlayerKind {
  Reads reads;
  Gives gives;
  Discarding discards;
  double share;
};

constexpr Discarding kUntouched = Discarding::kOldestUntouched;

constexpr std::array kPlayerKinds{
    // Untaught people.
    PlayerKind{Reads::kNewest, Gives::kNewest, kUntouched, 2.2},
    PlayerKind{Reads::kNewest, Gives::kAny, kUntouched, 4.5},
    PlayerKind{Reads::kNewest, Gives::kNewestOrSave, kUntouched, 1.3},
    PlayerKind{Reads::kNewestFresh, Gives::kNewest, kUntouched, 0.9},
    PlayerKind{Reads::kNewestFresh, Gives::kAny, kUntouched, 2.2},
    PlayerKind{Reads::kNewestHeedless, Gives::kAny, kUntouched, 1.7},
    PlayerKind{Reads::kNewestHeedless, Gives::kNewest, kUntouched, 0.45},
    PlayerKind{Reads::kNewestForgetful, Gives::kAny, kUntouched, 1.1},
    PlayerKind{Reads::kNewestForgetful, Gives::kNewest, kUntouched, 0.45},
    PlayerKind{Reads::kOldestHeedless, Gives::kAny, kUntouched, 1.1},
    PlayerKind{Reads::kOldestHeedless, Gives::kOldest, kUntouched, 0.7},
    PlayerKind{Reads::kOldestForgetful, Gives::kAny, kUntouched, 1.1},
    PlayerKind{Reads::kOldestForgetful, Gives::kOldest, kUntouched, 0.35},
    PlayerKind{Reads::kEveryForgetful, Gives::kAny, kUntouched, 1.7},
    PlayerKind{Reads::kEveryForgetful, Gives::kClean, kUntouched, 1},
    PlayerKind{Reads::kOldest, Gives::kOldest, kUntouched, 2.1},
    PlayerKind{Reads::kOldest, Gives::kAny, kUntouched, 3.4},
    PlayerKind{Reads::kOldestFresh, Gives::kAny, kUntouched, 1.1},
    PlayerKind{Reads::kEveryLasting, Gives::kAny, kUntouched, 4.5},
    PlayerKind{Reads::kEveryLasting, Gives::kClean, kUntouched, 3},
    PlayerKind{Reads::kEvery, Gives::kAny, kUntouched, 2.2},
    PlayerKind{Reads::kEvery, Gives::kClean, kUntouched, 2},
    PlayerKind{Reads::kOnly, Gives::kAny, kUntouched, 1.1},
    PlayerKind{Reads::kOnly, Gives::kClean, kUntouched, 1},
    // Those who go by facts.
    PlayerKind{Reads::kFacts, Gives::kSpelling, kUntouched, 2.3},
    PlayerKind{Reads::kFacts, Gives::kSpelling, Discarding::kOldest, 4.5},
    PlayerKind{Reads::kOdds, Gives::kSpelling, Discarding::kOldest, 4.5},
    PlayerKind{Reads::kFacts, Gives::kSpellingChatty, Discarding::kAny, 5.7},
    PlayerKind{Reads::kOdds, Gives::kSpellingChatty, Discarding::kLikeliestUseless, 5.7},
    PlayerKind{Reads::kFacts, Gives::kAnyChatty, Discarding::kAny, 5.3},
    PlayerKind{Reads::kLongOdds, Gives::kNoise, Discarding::kOldest, 1},
    // Those who know a convention.
    PlayerKind{Reads::kEveryOrWarning, Gives::kCleanOrWarning, Discarding::kOldestUnsaved, 8.4},
    PlayerKind{Reads::kNewestOrWarning, Gives::kNewestOrWarning, Discarding::kLikeliestUseless,
               7.7},
    PlayerKind{Reads::kSaves, Gives::kSaves, kUntouched, 35},
    PlayerKind{Reads::kFinesses, Gives::kFinesses, kUntouched, 18},
};

// By way to give hints. Any habits can come together, if more rarely than those above.
constexpr auto kPrior = [] {
  constexpr double kOtherMix = 0.002;
  constexpr double kUsualDiscard = 10;
  std::array<Impression::ReadingFits, kGivings.size()> prior{};
  for (Impression::ReadingFits& readings : prior) {
    for (auto& discards : readings) {
      discards.fill(kOtherMix);
      discards[static_cast<std::size_t>(kUntouched)] *= kUsualDiscard;
    }
  }
  for (const PlayerKind& kind : kPlayerKinds) {
    prior[static_cast<std::size_t>(kind.gives)][static_cast<std::size_t>(kind.reads)]
         [static_cast<std::size_t>(kind.discards)] += kind.share;
  }
  return prior;
}();

// No habit falls further behind the best than this, so a few moves can bring it back.
constexpr double kLeastFit = 1e-6;
// Players who start out warily may settle on the H-Group's conventions, so those stay nearer.
constexpr double kLeastHGroupReading = 0.015;
constexpr double kLeastHGroupGiving = 0.06;

// A letter stands for a fit: "a" for the best, and each later one for half as much. The range is
// kept short, so that an earlier game is soon outweighed if someone else has taken the seat.
constexpr int kLetters = 10;
// The text has the readings, then the discards, then the ways to give hints.
constexpr std::size_t kDiscardPlace = kReadings.size();
constexpr std::size_t kGivingPlace = kDiscardPlace + kDiscardings;
constexpr std::size_t kTextSize = kGivingPlace + kGivings.size();

char letter_of(double fit) {
  return static_cast<char>('a' + std::clamp(-std::ilogb(fit), 0, kLetters - 1));
}

template <class Fits>
void rescale(Fits&& fits, double least) {
  double best = 0;
  for (const double fit : fits) best = std::max(best, fit);
  for (double& fit : fits) fit = std::max(fit / best, least);
}

}  // namespace

Impression::Impression() {
  for (auto& discards : reading_) discards.fill(1);
  giving_.fill(1);
}

void Impression::weigh_reading(const ReadingFits& chances) {
  for (std::size_t reads = 0; reads < kReadings.size(); ++reads) {
    for (std::size_t habit = 0; habit < kDiscardings; ++habit) {
      reading_[reads][habit] *= chances[reads][habit];
    }
  }
  rescale(reading_ | std::views::join, kLeastFit);
  for (const Reads reads : {Reads::kSaves, Reads::kFinesses}) {
    double& fit = reading_[static_cast<std::size_t>(reads)][static_cast<std::size_t>(kUntouched)];
    fit = std::max(fit, benefit_ * kLeastHGroupReading);
  }
}

void Impression::weigh_giving(const ByGiving& chances) {
  for (std::size_t style = 0; style < kGivings.size(); ++style) giving_[style] *= chances[style];
  rescale(giving_, kLeastFit);
  double& fit = giving_[static_cast<std::size_t>(Gives::kSaves)];
  fit = std::max(fit, benefit_ * kLeastHGroupGiving);
}

void Impression::note_blunder() {
  constexpr double kAfterBlunder = 0.05;
  benefit_ *= kAfterBlunder;
  for (const Reads reads : {Reads::kSaves, Reads::kFinesses}) {
    for (double& fit : reading_[static_cast<std::size_t>(reads)]) fit *= kAfterBlunder;
  }
}

Impression::ByGiving Impression::giving() const {
  ByGiving chances{};
  double total = 0;
  for (std::size_t style = 0; style < kGivings.size(); ++style) {
    for (std::size_t reads = 0; reads < kReadings.size(); ++reads) {
      for (std::size_t habit = 0; habit < kDiscardings; ++habit) {
        chances[style] += kPrior[style][reads][habit] * reading_[reads][habit] * giving_[style];
      }
    }
    total += chances[style];
  }
  for (double& chance : chances) chance /= total;
  return chances;
}

Impression::ReadingFits Impression::reading(std::size_t style) const {
  ReadingFits chances = kPrior[style];
  double total = 0;
  for (std::size_t reads = 0; reads < kReadings.size(); ++reads) {
    for (std::size_t habit = 0; habit < kDiscardings; ++habit) {
      total += chances[reads][habit] *= reading_[reads][habit];
    }
  }
  for (auto& discards : chances) {
    for (double& chance : discards) chance /= total;
  }
  return chances;
}

std::string Impression::text() const {
  std::string text(kTextSize, ' ');
  for (std::size_t reads = 0; reads < kReadings.size(); ++reads) {
    text[reads] = letter_of(std::ranges::max(reading_[reads]));
  }
  for (std::size_t habit = 0; habit < kDiscardings; ++habit) {
    double best = 0;
    for (const auto& discards : reading_) best = std::max(best, discards[habit]);
    text[kDiscardPlace + habit] = letter_of(best);
  }
  for (std::size_t style = 0; style < kGivings.size(); ++style) {
    text[kGivingPlace + style] = letter_of(giving_[style]);
  }
  return text;
}

Impression Impression::from_text(std::string_view text) {
  const auto is_letter = [](char letter) { return letter >= 'a' && letter < 'a' + kLetters; };
  if (text.size() != kTextSize || !std::ranges::all_of(text, is_letter)) {
    throw InputError(fmt::format(
        "memory has {} letters from a to {} for each seat, joined by +; leave it out for strangers",
        kTextSize, static_cast<char>('a' + kLetters - 1)));
  }
  const auto fit = [&](std::size_t place) { return std::ldexp(1.0, 'a' - text[place]); };
  Impression impression;
  for (std::size_t reads = 0; reads < kReadings.size(); ++reads) {
    for (std::size_t habit = 0; habit < kDiscardings; ++habit) {
      impression.reading_[reads][habit] = fit(reads) * fit(kDiscardPlace + habit);
    }
  }
  for (std::size_t style = 0; style < kGivings.size(); ++style) {
    impression.giving_[style] = fit(kGivingPlace + style);
  }
  return impression;
}

std::string impressions_text(const Impressions& impressions, int seats) {
  std::string text = impressions[0].text();
  for (int seat = 1; seat < seats; ++seat) text += '+' + impressions[seat].text();
  return text;
}

Impressions parse_impressions(std::string_view text) {
  Impressions impressions;
  for (int seat = 0; !text.empty(); ++seat) {
    if (seat == kMaxPlayers) {
      throw InputError(fmt::format("memory covers {} seats at most", kMaxPlayers));
    }
    const std::size_t end = std::min(text.find('+'), text.size());
    impressions[seat] = Impression::from_text(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return impressions;
}

}  // namespace kibitz::hanabi
