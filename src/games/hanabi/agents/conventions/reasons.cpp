#include <fmt/format.h>

#include "games/hanabi/agents/conventions/conventions.hpp"
#include "games/hanabi/text/narration.hpp"

namespace kibitz::hanabi {
namespace {

std::string hint_reason(const Hanabi& game, const Agreements& agreed, const State& state,
                        const Notes& notes, const Move& hint, bool finesse) {
  const Seat seat = game.seat_after(state.table.mover, hint.offset);
  HandNotes after = notes.hands[seat];
  const Meaning meaning = read_hint(agreed, notes.outlook, state.table.hands[seat], hint,
                                    game.touched_by(state, hint), after);
  if (meaning.slot == kNoSlot) return fmt::format("Informs seat {} and asks for no play.", seat);
  const Card card = state.card(seat, meaning.slot);
  const std::string what =
      fmt::format("{} in seat {}'s slot {}", game.card_text(card), seat, meaning.slot);
  if (finesse) {
    return fmt::format("Calls the {} one step early, so seat {} will play a card to answer.", what,
                       game.seat_after(state.table.mover));
  }
  switch (meaning.kind) {
    case Meaning::Kind::kFix: return fmt::format("Stops the play of the {}.", what);
    case Meaning::Kind::kPush:
      return fmt::format("Cannot mean a play or a save, so it pushes the {}.", what);
    case Meaning::Kind::kSave:
      return fmt::format("Saves the {}{}.", what,
                         notes.outlook.critical.contains(card) ? ", the last copy" : "");
    default:
      return fmt::format("Asks for the play of the {}{}.", what,
                         notes.outlook.playable.contains(card) ? "" : ", when its turn comes");
  }
}

}  // namespace

std::string Conventions::reason(const State& state, const Notes& notes,
                                const Choice<Motive>& choice) const {
  const Move& move = game_->move(choice.action);
  const auto own_card = [&] {
    const Cards belief = notes.hands[state.table.mover].belief[move.value];
    return cards_text(*game_, belief & notes.outlook.playable & Sight(*game_, state).unseen.once);
  };
  switch (choice.motive) {
    case Motive::kSurePlay: return fmt::format("The hints show it as playable ({}).", own_card());
    case Motive::kTrustedPlay:
      return fmt::format("It was kept, and is playable ({}) unless it is useless.", own_card());
    case Motive::kAnswer:
      return fmt::format(
          "The card just hinted to seat {} is not playable yet, which calls for this one.",
          notes.call.target);
    case Motive::kGamble:
      return fmt::format("It may be playable ({}), and a fuse can be spared.", own_card());
    case Motive::kHint:
    case Motive::kFinesse:
      return hint_reason(*game_, agreed_, state, notes, move, choice.motive == Motive::kFinesse);
    case Motive::kUselessDiscard: return "It is useless, or a twin of a kept card.";
    case Motive::kChopDiscard: return "It is the oldest card that nobody has asked to keep.";
    case Motive::kForcedDiscard: return "No card is safe to lose, and this one risks least.";
    case Motive::kAlarm:
      return fmt::format("Discarding in place of a known play tells seat {} to keep its chop.",
                         game_->seat_after(state.table.mover));
    case Motive::kNothingBetter: break;
  }
  return "Every hint would mislead and no discard is allowed; this does least harm.";
}

}  // namespace kibitz::hanabi
