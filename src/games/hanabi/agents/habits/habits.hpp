#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// The ways in which players differ: how they read hints, how they give them, and what they discard.
// `newcomer` plays by one choice of each, and `partner` keeps a probability for every choice.

namespace kibitz::hanabi {

// Which of the touched cards a hint asks to have played.
enum class Focus : std::uint8_t {
  kNone,
  // The one that may be playable, if there is just one.
  kOnly,
  kEvery,
  // Of those that may be playable.
  kNewest,
  kOldest,
  // Of those that no hint had touched, whether or not it may be playable.
  kNewestFresh,
  kOldestFresh,
  // The H-Group's: the chop, else the newest fresh card, else the newest.
  kChopFirst,
};

// What goes when no card is known to be useless.
enum class Discarding : std::uint8_t {
  kOldestUntouched,
  kOldest,
  kOldestUnsaved,
  kLikeliestUseless,
  kAny,
};
inline constexpr std::size_t kDiscardings = 5;

struct Reading {
  static constexpr int kNever = 101;

  Focus focus = Focus::kNone;
  // Concludes that the focus is playable, and thinks again when the stacks grow. Others mark the
  // card, and play it as long as it may fit.
  bool deduces = false;
  // A hint on the card that `chop` would discard can mean "keep it".
  bool saves = false;
  Discarding chop = Discarding::kOldestUntouched;
  // Plays a touched card whenever it comes to fit, however long after the hint.
  bool lasting = false;
  // Plays the focus even if nothing that it can be is playable.
  bool heedless = false;
  // Learns nothing about a card from the hints that pass it over.
  bool forgetful = false;
  // Answers prompts and finesses.
  bool finesses = false;
  // With a fuse to spare, plays a card that fits with this chance, in percent.
  int gamble = kNever;

  [[nodiscard]] constexpr bool h_group() const { return focus == Focus::kChopFirst; }
  // Saves by rank alone. Such players also stall by naming the oldest card's rank when all tokens
  // are there, and try their luck as the deck runs out.
  [[nodiscard]] constexpr bool warns() const { return saves && !h_group(); }
};

enum class Reads : std::uint8_t {
  kFacts,
  kOdds,
  kLongOdds,
  kOnly,
  kEveryLasting,
  kEvery,
  kNewest,
  kOldest,
  kNewestFresh,
  kOldestFresh,
  kNewestHeedless,
  kEveryOrWarning,
  kNewestOrWarning,
  kSaves,
  kFinesses,
  kEveryForgetful,
  kNewestForgetful,
  kOldestForgetful,
  kOldestHeedless,
};

// In the order of Reads.
inline constexpr std::array kReadings{
    Reading{},
    Reading{.gamble = 60},
    Reading{.gamble = 25},
    Reading{.focus = Focus::kOnly},
    Reading{.focus = Focus::kEvery, .lasting = true},
    Reading{.focus = Focus::kEvery},
    Reading{.focus = Focus::kNewest},
    Reading{.focus = Focus::kOldest},
    Reading{.focus = Focus::kNewestFresh},
    Reading{.focus = Focus::kOldestFresh},
    Reading{.focus = Focus::kNewest, .heedless = true},
    Reading{.focus = Focus::kEvery,
            .deduces = true,
            .saves = true,
            .chop = Discarding::kOldestUnsaved,
            .heedless = true},
    Reading{.focus = Focus::kNewest,
            .deduces = true,
            .saves = true,
            .chop = Discarding::kLikeliestUseless},
    Reading{.focus = Focus::kChopFirst, .deduces = true, .saves = true},
    Reading{.focus = Focus::kChopFirst, .deduces = true, .saves = true, .finesses = true},
    Reading{.focus = Focus::kEvery, .lasting = true, .forgetful = true},
    Reading{.focus = Focus::kNewest, .forgetful = true},
    Reading{.focus = Focus::kOldest, .forgetful = true},
    Reading{.focus = Focus::kOldest, .heedless = true},
};

// A way to give hints. The numbers are chances.
struct Giving {
  // How it expects to be read.
  Reads meant = Reads::kFacts;
  // Spells a playable card out, rank first, until its holder has been told both.
  bool spells = false;
  // Hints when it sees a playable card that no hint has touched; and one that has been touched.
  double eager = 0.95;
  double insistent = 0.6;
  // Its hint touches a playable card without regard to the focus.
  double loose = 0.05;
  // Hints although it has nothing to ask for.
  double idle = 0.04;
  // Saves a last copy that is about to be discarded.
  double saves = 0;

  // Would sooner hint than discard a card that it does not know to be useless.
  [[nodiscard]] constexpr bool chatty() const { return idle > 0.5; }
};

enum class Gives : std::uint8_t {
  kSpelling,
  kSpellingChatty,
  kAnyChatty,
  kAny,
  kNewest,
  kOldest,
  kClean,
  kNewestOrSave,
  kCleanOrWarning,
  kNewestOrWarning,
  kSaves,
  kFinesses,
  kNoise,
};

// In the order of Gives. The chances were fitted to predict the hidden cards in recorded games.
inline constexpr std::array kGivings{
    Giving{.spells = true, .eager = 0.96, .insistent = 0.97, .idle = 0.02},
    Giving{.spells = true, .eager = 0.98, .insistent = 0.97, .idle = 0.98},
    Giving{.eager = 0.98, .insistent = 0.99, .loose = 1, .idle = 0.97},
    Giving{.meant = Reads::kOnly, .eager = 0.97, .insistent = 0.41, .loose = 1, .idle = 0.02},
    Giving{.meant = Reads::kNewest, .eager = 0.91, .insistent = 0.53, .loose = 0.15, .idle = 0.03},
    Giving{.meant = Reads::kOldest, .eager = 0.92, .insistent = 0.38, .loose = 0.04, .idle = 0.03},
    Giving{.meant = Reads::kEvery, .eager = 0.46, .insistent = 0.46, .loose = 0.02, .idle = 0.04},
    Giving{.meant = Reads::kNewest,
           .eager = 0.85,
           .insistent = 0.61,
           .loose = 0.22,
           .idle = 0.09,
           .saves = 0.46},
    Giving{.meant = Reads::kEveryOrWarning,
           .eager = 0.74,
           .insistent = 0.79,
           .loose = 0.01,
           .idle = 0.03,
           .saves = 0.94},
    Giving{.meant = Reads::kNewestOrWarning,
           .eager = 0.83,
           .insistent = 0.75,
           .loose = 0.01,
           .idle = 0.08,
           .saves = 0.94},
    Giving{.meant = Reads::kSaves,
           .eager = 0.84,
           .insistent = 0.53,
           .loose = 0.19,
           .idle = 0.23,
           .saves = 0.85},
    Giving{.meant = Reads::kFinesses,
           .eager = 0.69,
           .insistent = 0.68,
           .loose = 0.03,
           .idle = 0.13,
           .saves = 0.92},
    Giving{.eager = 0, .insistent = 0, .idle = 0.7},
};

struct Habits {
  [[nodiscard]] constexpr const Reading& reading() const {
    return kReadings[static_cast<std::size_t>(reads)];
  }
  [[nodiscard]] constexpr const Giving& giving() const {
    return kGivings[static_cast<std::size_t>(gives)];
  }
  // The reading that its own hints are meant for.
  [[nodiscard]] constexpr const Reading& meant() const {
    return kReadings[static_cast<std::size_t>(giving().meant)];
  }

  Reads reads = Reads::kFacts;
  Gives gives = Gives::kAny;
  Discarding discards = Discarding::kOldestUntouched;
  // Stakes the last fuse on facts alone.
  bool careful = false;
};

}  // namespace kibitz::hanabi
