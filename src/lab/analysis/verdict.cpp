#include "lab/analysis/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <tuple>

#include "base/words.hpp"

namespace kibitz::lab {
namespace {

using Leads = std::vector<std::array<double, 2>>;

// Whether the leads are more than luck, at the 5% level shared among `claims`. A deal is one piece
// of evidence, whatever the number of settings. Five deals can never reach 4%, so a fifth of the
// level goes to a test that counts a deal's two sides apart.
bool is_clear_lead(const Leads& leads, double claims) {
  std::vector<double> deals;
  std::vector<double> sides;
  for (const auto& [home, away] : leads) {
    deals.push_back(home + away);
    sides.insert(sides.end(), {home, away});
  }
  const double fifth = kSignificant / 5 / claims;
  return std::accumulate(deals.begin(), deals.end(), 0.0) > 0 &&
         (sign_flip_p(deals) < 4 * fifth || sign_flip_p(sides) < fifth);
}

class Evidence {
 public:
  explicit Evidence(const Standings& standings) {
    for (const Standing& player : standings.players) {
      if (!player.member.ceiling) honest_.push_back(player.member.name);
    }
    for (const Pairing& pairing : standings.pairings) {
      leads_[pairing.first][pairing.second] = pairing.leads;
      Leads& reversed = leads_[pairing.second][pairing.first];
      for (const auto& [home, away] : pairing.leads) reversed.push_back({-away, -home});
    }
  }

  [[nodiscard]] std::size_t honest_players() const { return honest_.size(); }
  [[nodiscard]] double pairs() const {
    return static_cast<double>(honest_.size() * (honest_.size() - 1)) / 2;
  }

  // By their games with each other, and by how much better it did against each common opponent.
  [[nodiscard]] bool ahead(const Standing& leader, const Standing& rival, double claims = 1) const {
    Leads all = leads(leader.member.name, rival.member.name);
    for (auto& [home, away] : all) std::tie(home, away) = std::pair(2 * home, 2 * away);
    for (const auto& [opponent, ignored] : leads_) {
      const Leads& own = leads(leader.member.name, opponent);
      const Leads& other = leads(rival.member.name, opponent);
      for (std::size_t deal = 0; deal < std::min(own.size(), other.size()); ++deal) {
        all.push_back({own[deal][0] - other[deal][0], own[deal][1] - other[deal][1]});
      }
    }
    return leader.elo.value > rival.elo.value && is_clear_lead(all, claims);
  }

  // The shortest chain of players from the leader on, each of whom clearly beats the next, and the
  // last the leader. Empty if there is none.
  [[nodiscard]] std::vector<std::string> circle_through(const Standing& leader) const {
    const double claims = static_cast<double>(honest_.size() - 1) / 2;
    std::vector<std::string> unreached = honest_;
    std::erase(unreached, leader.member.name);
    for (std::deque<std::vector<std::string>> chains = {{leader.member.name}}; !chains.empty();
         chains.pop_front()) {
      const std::vector<std::string> chain = chains.front();
      if (is_clear_lead(leads(chain.back(), chain.front()), claims)) return chain;
      std::erase_if(unreached, [&](const std::string& next) {
        if (!is_clear_lead(leads(chain.back(), next), claims)) return false;
        chains.emplace_back(chain).push_back(next);
        return true;
      });
    }
    return {};
  }

 private:
  // Empty if they did not meet.
  [[nodiscard]] const Leads& leads(const std::string& own, const std::string& other) const {
    static const Leads none;
    const auto row = leads_.find(own);
    return row == leads_.end() || !row->second.contains(other) ? none : row->second.at(other);
  }

  std::vector<std::string> honest_;
  std::map<std::string, std::map<std::string, Leads>> leads_;
};

std::string circle_text(const std::vector<std::string>& circle) {
  std::vector<std::string> wins;
  wins.reserve(circle.size());
  for (std::size_t i = 0; i < circle.size(); ++i) {
    wins.push_back(fmt::format("{} beats {}", circle[i], circle[(i + 1) % circle.size()]));
  }
  return listed(wins);
}

std::string test_verdict(const Standings& standings, const Results& results) {
  const SprtState& state = *results.sprt;
  const Sprt& test = state.test();
  const bool leads = standings.players[0].member.name == results.header.challenger;
  const std::string who = fmt::format("{} against {}", standings.players[leads ? 0 : 1].label(),
                                      standings.players[leads ? 1 : 0].label());
  const std::string after = counted(2 * std::uint64_t{state.pairs()}, "game");
  if (!state.decided()) {
    return fmt::format(
        "No verdict after {}: the lead of {} could be {:g} or {:g} Elo ({}). More "
        "--games go on with the test.",
        after, who, test.elo0, test.elo1, model_name(test.model));
  }
  const bool passed = state.verdict() == SprtState::Verdict::kElo1;
  return fmt::format("{} is accepted after {}: the lead of {} is {:g} rather than {:g} Elo ({}).",
                     passed ? "H1" : "H0", after, who, passed ? test.elo1 : test.elo0,
                     passed ? test.elo0 : test.elo1, model_name(test.model));
}

std::string ranking_verdict(const Standings& standings) {
  const std::vector<Standing>& players = standings.players;
  const Standing& leader = players[0];
  if (leader.member.ceiling) {
    return "Every agent here sees hidden cards, so these results are ceilings and name no winner.";
  }
  const std::string claim = fmt::format("{} of the points in {}", percent(leader.all.score()),
                                        counted(leader.all.games(), "game"));
  if (players[1].member.ceiling) {
    return fmt::format("{} takes {} against ceilings.", leader.member.name, claim);
  }
  const Evidence evidence(standings);
  const bool clear = std::all_of(players.begin() + 1, players.end(), [&](const Standing& rival) {
    return rival.member.ceiling || evidence.ahead(leader, rival);
  });
  const std::vector<std::string> circle = evidence.circle_through(leader);
  if (!circle.empty() && (!clear || circle.size() == evidence.honest_players())) {
    return fmt::format("There is no single winner, because they beat each other in a circle: {}.",
                       circle_text(circle));
  }
  if (!clear) {
    // To leave one out is to call it weaker than the leader, who was picked from among many.
    std::vector<std::string> level;
    for (const Standing& rival : players) {
      if (rival.member.ceiling ||
          (&rival != &leader && evidence.ahead(leader, rival, evidence.pairs())))
        continue;
      level.push_back(fmt::format("{} ({})", rival.member.name, percent(rival.all.score())));
    }
    return fmt::format("There is no clear winner: these games cannot tell apart {}.",
                       listed(level));
  }
  return fmt::format("{} is strongest: it takes {}, and is clearly ahead of {} by {:.0f} Elo.{}",
                     leader.member.name, claim, players[1].member.name,
                     leader.elo.value - players[1].elo.value,
                     circle.empty() ? "" : " But there is a circle: " + circle_text(circle) + '.');
}

}  // namespace

std::string answer(const Standings& standings, const Results& results) {
  if (standings.games == 0) return "No games have been played.";
  std::string text = results.sprt ? test_verdict(standings, results) : ranking_verdict(standings);
  if (2 * standings.duplicates > standings.games) {
    text += fmt::format(
        " But {} of the {} repeat an earlier one, so they prove less than their "
        "number suggests.",
        grouped(standings.duplicates), counted(standings.games, "game"));
  }
  return text;
}

}  // namespace kibitz::lab
