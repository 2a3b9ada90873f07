#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/extensions/game_reader.hpp"
#include "games/hanabi/hanabi.hpp"
#include "games/hanabi/text/hanab_live/site_game.hpp"

namespace kibitz::hanabi {

// Works out what the cards that a file leaves out can be, so that its moves can be played.
class UnseenCards {
 public:
  // Throws InputError if no deck fits the file.
  UnseenCards(const Hanabi& game, const SiteGame& site);

  // How many cards the file does not give in full.
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] bool deck_runs_out() const { return drawn_ == std::ssize(open_); }
  [[nodiscard]] const std::vector<Gap>& gaps() const { return gaps_; }
  // A whole deck that fits the file, as a record holds it.
  [[nodiscard]] Draw deck(std::uint64_t seed) const;

 private:
  // By order, the identities that each card may have.
  using Open = std::vector<Cards>;

  // A clue that does not list the cards that it touched.
  struct Clue {
    std::size_t action;
    std::vector<int> hand;
    Cards touches;
  };

  void read_deck(const Hanabi& game, const SiteGame& site);
  void follow_actions(const Hanabi& game, const SiteGame& site);
  void draw(int seat, std::size_t steps);
  void hear_clue(const SiteGame& site, const Clue& clue);
  void find_unclear_clues();
  [[nodiscard]] bool is_unclear(const Clue& clue, int& tries) const;
  [[nodiscard]] std::optional<Draw> search(const Open& open, Rng& rng, int& tries) const;
  [[nodiscard]] std::optional<Draw> match(const Open& open, Rng& rng) const;

  int seats_;
  bool empty_clues_;
  Open open_;
  // By order: the file gives the whole card.
  std::vector<bool> given_;
  // The physical cards that the given ones leave over.
  std::vector<Card> spare_;
  std::vector<std::vector<int>> hands_;
  std::vector<Clue> clues_;
  std::vector<Gap> gaps_;
  // Some card has a suit but no rank, or the reverse.
  bool half_cards_ = false;
  int count_ = 0;
  int drawn_ = 0;
};

}  // namespace kibitz::hanabi
