#include "games/hanabi/scene.hpp"

#include "base/text.hpp"
#include "games/hanabi/entry.hpp"
#include "games/hanabi/insights.hpp"
#include "games/hanabi/text/narration.hpp"

namespace kibitz::hanabi {

const Catalog& test_catalog() {
  static const Catalog catalog = [] {
    Catalog made;
    add_to(made);
    return made;
  }();
  return catalog;
}

std::shared_ptr<const Rules> rules_with(const std::string& settings) {
  return test_catalog().game("hanabi").rules(testing::settings_from(settings));
}

Scene::Scene(const std::string& settings, const std::string& top) {
  const auto rules = rules_with(settings);
  const auto& game = game_of<Hanabi>(*rules);
  const Deck& sorted = game.variant().sorted_deck;
  Draw deck(sorted.begin(), sorted.begin() + game.variant().deck_size);
  auto next = deck.begin();
  for (const std::string& name : split(top, ' ')) {
    if (name.empty()) continue;
    const auto found =
        std::find_if(next, deck.end(), [&](Card card) { return game.card_text(card) == name; });
    if (found == deck.end()) throw std::invalid_argument("no copy left of " + name);
    std::rotate(next++, found, found + 1);
  }
  match_ = rules->start(0, {.draws = {deck}});
}

Scene::Scene(const Record& record) : match_(replay(record)) {}

Scene& Scene::play(const std::string& moves) {
  for (const std::string& move : split(moves, ','))
    match_->apply(match_->rules().parse_move(move).value());
  return *this;
}

Scene& Scene::run_down(int deck) {
  while (table().deck > deck) {
    const auto legal = match_->legal(table().mover);
    match_->apply(allows("discard 0") ? legal.front() : legal.back());
  }
  return *this;
}

bool Scene::allows(const std::string& move) const {
  const std::optional<Action> action = match_->rules().parse_move(move);
  return action && match_->accepts(table().mover, *action);
}

std::string Scene::possible(int viewer, int seat, int slot) const {
  return cards_text(game(), hand_insights(game(), view(viewer), seat).at(slot).possible);
}

std::vector<Advice> Scene::advice(const std::string& spec) const {
  const auto player = make_entrant(match_->rules(), spec).make_player();
  const Perspective seat(*match_, match_->to_act());
  player->begin(seat, 1);
  return player->advise(seat, table().mover);
}

std::string Scene::choice(const std::string& spec) const {
  return game().move_text(advice(spec).front().line.front());
}

}  // namespace kibitz::hanabi
