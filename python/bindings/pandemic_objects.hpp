#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "bindings/module.hpp"
#include "games/pandemic/pandemic.hpp"

// In kibitz.pandemic the state is plain Python objects, which anyone may write to. This reads a
// Board from them, and writes back what the rules changed. kibitz/pandemic/_table.py declares them.

namespace kibitz::python::paindemic {

using namespace kibitz::pandemic;

// The cubes and stations. A game keeps these bytes until someone asks for its City objects.
struct Ground {
  ByColor<Disease> diseases{};
  Cities stations;
};

inline nb::bytes packed(const Ground& ground) { return nb::bytes(&ground, sizeof ground); }

// Attributes and keys are found much sooner by names that are made once.
inline nb::object interned(const char* text) { return nb::steal(PyUnicode_InternFromString(text)); }

class Objects {
 public:
  // `cards` has each city's Card, under the name that Python uses.
  Objects(const Pandemic& rules, const nb::dict& cards) : rules_(rules), map_(rules.map()) {
    for (const auto [key, card] : cards) {
      const City named = map_.city_named(nb::str(key).c_str());
      city_names_[named] = nb::borrow(key);
      color_names_[map_.color(named)] = card.attr("color");
      numbers_[key] = static_cast<int>(named);
      card_numbers_[card] = static_cast<int>(named);
    }
  }

  [[nodiscard]] nb::handle name(City city) const { return city_names_[city]; }
  [[nodiscard]] nb::handle name(Color color) const { return color_names_[color]; }
  template <class Named>
  [[nodiscard]] const char* text(Named named) const {
    return nb::borrow<nb::str>(name(named)).c_str();
  }
  template <class List>
  [[nodiscard]] nb::list names(const List& cities) const {
    nb::list list;
    for (const City city : cities) list.append(name(city));
    return list;
  }

  [[nodiscard]] City city(nb::handle named) const { return found_in(numbers_, named); }

  [[nodiscard]] Ground ground(nb::handle game) const {
    const nb::object cities = game.attr(cities_);
    return cities.is_none() ? unpacked(nb::cast<nb::bytes>(game.attr(ground_)))
                            : ground_of(nb::cast<nb::dict>(cities));
  }

  [[nodiscard]] Ground unpacked(const nb::bytes& bytes) const {
    Ground ground;
    if (bytes.size() == sizeof ground) std::memcpy(&ground, bytes.data(), sizeof ground);
    Cities used = ground.stations;
    for (const Color color : Colors::below(kMaxColors)) {
      for (const Cities level : ground.diseases[color].at_least) used |= level;
      if (!map_.colors().contains(color)) ground.diseases[color] = {};
    }
    if (bytes.size() != sizeof ground || (used - map_.cities()).any()) {
      throw InputError("the game was saved by another version of Kibitz");
    }
    return ground;
  }

  // The board without hands. It is read for every move, so it takes no more than it must.
  [[nodiscard]] Board read(nb::handle game) const {
    const Ground found = ground(game);
    Board board = rules_.empty_board();
    board.diseases = found.diseases;
    board.stations = found.stations;
    const nb::object players = game.attr(players_);
    if (std::cmp_not_equal(nb::len(players), rules_.seats())) throw InputError(kReseated);
    for (const Seat seat : rules_.all_seats()) {
      const nb::object player = players[seat];
      board.seat_player(seat, role_of(player), city(player.attr(position_)));
    }
    board.cured = true_colors(game.attr(cures_));
    board.eradicated = true_colors(game.attr(eradicated_));
    return board;
  }

  // The board on which `mover` is about to take an action, with the hands that it can reach.
  [[nodiscard]] Board read(nb::handle game, int mover) const {
    if (mover < 0 || mover >= rules_.seats()) throw InputError(kReseated);
    Board board = read(game);
    const nb::object players = game.attr(players_);
    for (const Seat seat : rules_.all_seats()) {
      if (board.pawns[seat] != board.pawns[mover]) continue;
      const nb::object hand = players[seat].attr(cards_);
      if (!nb::isinstance<nb::list>(hand)) throw InputError("a player's cards must be a list");
      for (const nb::handle card : nb::borrow<nb::list>(hand)) {
        board.hands[seat].insert(found_in(card_numbers_, card));
      }
    }
    if (board.has(mover, Power::kFliesFromStation)) {
      board.expert_has_flown = !is_true(players[mover].attr("special_move"));
    }
    board.current = board.decider = static_cast<Seat>(mover);
    board.choice = Choice::kAction;
    return board;
  }

  // These add a line to `story` for each change that the action's own line does not tell.
  void write_players(nb::handle game, const Board& was, const Board& is, std::string& story) const {
    const nb::object players = game.attr(players_);
    const bool shared = (is.hands[is.receiver] - was.hands[is.receiver]).any();
    for (const Seat seat : rules_.all_seats()) {
      if (is.pawns[seat] != was.pawns[seat]) players[seat].attr(position_) = name(is.pawns[seat]);
      for (const City card : was.hands[seat] - is.hands[seat]) {
        const nb::object hand = players[seat].attr(cards_);
        const nb::object pile = shared ? nb::object(players[is.receiver].attr(cards_))
                                       : nb::object(game.attr(player_deck_).attr(discard_));
        pile.attr(append_)(hand.attr(pop_)(hand.attr(index_)(name(card))));
        if (!shared) story.append("\n  ").append(text(card)).append(" is spent");
      }
    }
  }

  void write_board(nb::handle game, const Board& was, const Board& is, std::string& story) const {
    if (was.diseases == is.diseases && was.stations == is.stations && was.cured == is.cured &&
        was.eradicated == is.eradicated)
      return;
    const nb::object cities = game.attr(cities_);
    const auto tell = [&](City where) -> std::string& {
      return story.append("\n  ").append(text(where)).append(": ");
    };
    for (const City site : was.stations ^ is.stations) {
      const bool stands = is.stations.contains(site);
      if (!cities.is_none()) cities[name(site)].attr(research_station_) = stands;
      tell(site).append(stands ? "station opened" : "station closed");
    }
    for (const Color color : map_.colors()) {
      const Disease& before = was.diseases[color];
      const Disease& after = is.diseases[color];
      if (before != after) {
        const nb::object supply = game.attr(remaining_disease_cubes_);
        supply[name(color)] = supply[name(color)] - nb::int_(after.total() - before.total());
        Cities changed;
        for (int level = 0; level < kMaxCubesInCity; ++level) {
          changed |= before.at_least[level] ^ after.at_least[level];
        }
        for (const City where : changed) {
          const int cubes = after.cubes(where);
          if (!cities.is_none()) cities[name(where)].attr(disease_cubes_)[name(color)] = cubes;
          tell(where).append(std::to_string(cubes)).append(" ").append(text(color));
        }
      }
      if ((is.cured - was.cured).contains(color)) game.attr(cures_)[name(color)] = true;
      if ((is.eradicated - was.eradicated).contains(color)) {
        game.attr(eradicated_)[name(color)] = true;
        story.append("\n  ").append(text(color)).append(" is eradicated");
      }
    }
    game.attr(ground_) = packed({is.diseases, is.stations});
  }

 private:
  static constexpr const char* kReseated =
      "the players have changed since the game was set up; call setup() again";

  static City found_in(const nb::dict& numbers, nb::handle key) {
    PyObject* found = PyDict_GetItemWithError(numbers.ptr(), key.ptr());
    if (found == nullptr) {
      PyErr_Clear();
      throw InputError(fmt::format("{} is not a key of this game's cities", nb::repr(key).c_str()));
    }
    return static_cast<City>(PyLong_AsLong(found));
  }

  static bool is_true(nb::handle value) {
    return !value.is(Py_False) && static_cast<bool>(nb::bool_(value));
  }

  [[nodiscard]] Colors true_colors(const nb::object& flags) const {
    Colors colors;
    for (const auto [key, flag] : nb::cast<nb::dict>(flags)) {
      if (!is_true(flag)) continue;
      const auto* known =
          std::ranges::find_if(color_names_, [&, &given = key](const nb::object& each) {
            return each.is_valid() && each.equal(given);
          });
      if (known == color_names_.end()) {
        throw InputError(fmt::format("{} is not a colour of this game", nb::repr(key).c_str()));
      }
      colors.insert(static_cast<Color>(known - color_names_.begin()));
    }
    return colors;
  }

  [[nodiscard]] Ground ground_of(const nb::dict& cities) const {
    Ground ground;
    for (const auto [key, object] : cities) {
      const City where = city(key);
      if (is_true(object.attr(research_station_))) ground.stations.insert(where);
      const nb::object cubes = object.attr(disease_cubes_);
      for (const Color color : map_.colors()) {
        const nb::object given = cubes[name(color)];
        int count = 0;
        if (!nb::try_cast(given, count) || count < 0 || count > kMaxCubesInCity) {
          throw InputError(fmt::format("{} has {} {} cubes; a city holds 0 to {}", text(where),
                                       nb::repr(given).c_str(), text(color), kMaxCubesInCity));
        }
        for (int level = 0; level < count; ++level) {
          ground.diseases[color].at_least[level].insert(where);
        }
      }
    }
    return ground;
  }

  // PlayerRole counts from 1, which is no role. Without events, the Planner has no powers either.
  [[nodiscard]] Role role_of(nb::handle player) const {
    const nb::object given = player.attr(playerrole_);
    const Py_ssize_t role =
        PyLong_Check(given.ptr()) ? PyNumber_AsSsize_t(given.ptr(), nullptr) : 0;
    if (role < 1 || role > std::ssize(kRoleNames) + 1) {
      throw InputError(fmt::format("a role must be a PlayerRole, not {}", nb::repr(given).c_str()));
    }
    return role == 1 ? Role::kContingencyPlanner : static_cast<Role>(role - 2);
  }

  const Pandemic& rules_;
  const Map& map_;
  ByCity<nb::object> city_names_{};
  ByColor<nb::object> color_names_{};
  nb::dict numbers_;
  // The same again: a Card equals its name, but is found sooner as itself.
  nb::dict card_numbers_;

  nb::object append_ = interned("append");
  nb::object cards_ = interned("cards");
  nb::object cities_ = interned("_cities");
  nb::object cures_ = interned("cures");
  nb::object discard_ = interned("discard");
  nb::object disease_cubes_ = interned("disease_cubes");
  nb::object eradicated_ = interned("eradicated");
  nb::object ground_ = interned("_ground");
  nb::object index_ = interned("index");
  nb::object player_deck_ = interned("player_deck");
  nb::object playerrole_ = interned("playerrole");
  nb::object players_ = interned("players");
  nb::object pop_ = interned("pop");
  nb::object position_ = interned("position");
  nb::object remaining_disease_cubes_ = interned("remaining_disease_cubes");
  nb::object research_station_ = interned("research_station");
};

}  // namespace kibitz::python::paindemic
