#include "lab/analysis/standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "base/words.hpp"
#include "bots/double_fault.hpp"

namespace kibitz::lab {
namespace {

void credit(Standing& player, const Results& results, const CellResults& each, Seat seat) {
  const std::string& opponent = each.cell.member(1 - seat).name;
  Tally& in_setting = player.by_setting[each.cell.settings_text()];
  Tally& against = player.against[opponent];
  player.measures.resize(results.header.game.measures.size());
  for (const GameResult& game : each.games) {
    for (Tally* tally : {&player.all, &player.by_seat[seat], &in_setting, &against}) {
      tally->add(game.payoffs[seat]);
    }
    player.cpu_seconds += game.seat_cpu_seconds[seat];
    player.turns += game.turns;
    for (std::size_t i = 0; i < player.measures.size(); ++i) {
      player.measures[i] += results.measure(each, game, i, seat);
    }
  }
  for (const auto& [deal, fault] : each.faults) {
    if (!fault.seats.contains(seat)) continue;
    ++player.forfeits;
    const Fault own = own_fault(fault, seat);
    ++player.forfeits_by_cause.try_emplace(own.cause, Forfeits{0, opponent, own.detail})
          .first->second.count;
  }
}

std::uint64_t duplicates_in(const CellResults& each) {
  std::unordered_set<std::uint64_t> courses;
  return std::ranges::count_if(each.games, [&](const GameResult& game) {
    return !each.faults.contains(game.deal) && !courses.insert(game.course).second;
  });
}

// The cells of two players, and what they add up to.
class Meeting {
 public:
  void add(const CellResults& each) { cells_.push_back(&each); }

  [[nodiscard]] Pairing pairing(const std::string& first, const std::string& second) const {
    Pairing pairing{first, second};
    // By setting and deal: the points of a game whose twin has not been met yet.
    std::map<std::string, std::vector<float>> waiting;
    for (const CellResults* each : cells_) {
      const Seat seat = each->cell.member(0).name == first ? 0 : 1;
      std::vector<float>& twins = waiting[each->cell.rules];
      pairing.duplicates += duplicates_in(*each);
      for (const GameResult& game : each->games) {
        pairing.tally.add(game.payoffs[seat]);
        if (game.deal >= twins.size()) twins.resize(game.deal + std::size_t{1}, -1);
        const double points = std::clamp(game.points(seat), 0.0, 1.0);
        if (twins[game.deal] >= 0) ++pairing.pairs[std::lround(2 * (twins[game.deal] + points))];
        twins[game.deal] = static_cast<float>(points);
      }
    }
    return pairing;
  }

  // The games of a deal share their luck, so the spread of the points is measured over deals.
  [[nodiscard]] Encounter encounter(const std::string& first) const {
    DealMean mean;
    std::uint64_t duplicates = 0;
    for (const CellResults* each : cells_) {
      const Seat seat = each->cell.member(0).name == first ? 0 : 1;
      for (const GameResult& game : each->games) mean.add(game.deal, game.points(seat));
      duplicates += duplicates_in(*each);
    }
    const auto games = static_cast<double>(mean.games());
    const DealMean::Moments moments = mean.moments();
    // The variance of four even games is added to both sides, so that few games prove little.
    const double dispersion = (games * games * moments.variance_of_mean + 1) /
                              (games * moments.mean * (1 - moments.mean) + 1);
    // Repeated games, or a single deal, look consistent without being so.
    const bool repetitive = 2 * duplicates > mean.games() || moments.deals < 2;
    return {.games = games,
            .points = games * moments.mean,
            .dispersion = repetitive ? std::max(dispersion, 1.0) : dispersion};
  }

 private:
  std::vector<const CellResults*> cells_;
};

void rank_players(std::vector<Standing>& players) {
  std::ranges::sort(players, {}, [](const Standing& player) {
    return std::tuple(player.member.ceiling, -player.elo.value, player.member.name);
  });
  for (std::size_t i = 0; i < players.size() && !players[i].member.ceiling; ++i) {
    const bool level = i > 0 && players[i].elo.value == players[i - 1].elo.value;
    players[i].rank = level ? players[i - 1].rank : static_cast<int>(i) + 1;
  }
}

bool clearly_ahead(const Standings& standings, const Standing& leader, const Standing& rival) {
  const auto count = static_cast<double>(standings.players.size());
  for (const Pairing& pairing : standings.pairings) {
    if (pairing.first != leader.member.name || pairing.second != rival.member.name) continue;
    // Ratings are vague near a perfect score, where a sign test on the pairs is not.
    const auto& pairs = pairing.pairs;
    const PairedWins wins{0, static_cast<std::uint64_t>(pairs[3] + pairs[4]),
                          static_cast<std::uint64_t>(pairs[0] + pairs[1])};
    const bool swept = wins.only_first > wins.only_second && mcnemar_exact(wins) < kSignificant / 5;
    if (swept && leader.elo.value > rival.elo.value) return true;
  }
  // Ratings sum to zero, which makes their errors lean against each other.
  const double half = std::hypot(leader.elo.interval.high - leader.elo.value,
                                 rival.elo.interval.high - rival.elo.value);
  return leader.elo.value - rival.elo.value > half * std::sqrt(count / (count - 1));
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
  std::vector<std::string> level;
  for (const Standing& rival : players) {
    if (rival.member.ceiling || (&rival != &leader && clearly_ahead(standings, leader, rival)))
      continue;
    level.push_back(fmt::format("{} ({})", rival.member.name, percent(rival.all.score())));
  }
  if (level.size() > 1) {
    return fmt::format("There is no clear winner: these games cannot tell apart {}.",
                       listed(level));
  }
  return fmt::format("{} is strongest: it takes {}, and is clearly ahead of {} by {:.0f} Elo.",
                     leader.member.name, claim, players[1].member.name,
                     leader.elo.value - players[1].elo.value);
}

}  // namespace

MatchElo Pairing::elo() const {
  if (std::accumulate(pairs.begin(), pairs.end(), 0.0) > 0) return match_elo(pairs);
  return match_elo(std::array{static_cast<double>(tally.losses), static_cast<double>(tally.draws),
                              static_cast<double>(tally.wins)});
}

Standings standings_of(const Results& results) {
  Standings standings;
  std::vector<Standing>& players = standings.players;
  std::map<std::string, std::size_t> places;
  std::map<std::pair<std::string, std::string>, Meeting> meetings;
  for (const CellResults& each : results.cells) {
    const std::uint64_t duplicates = duplicates_in(each);
    standings.games += each.games.size();
    standings.duplicates += duplicates;
    for (const Seat seat : Seats::below(2)) {
      const Member& member = each.cell.member(seat);
      if (places.emplace(member.name, players.size()).second) players.push_back({member});
      credit(players[places[member.name]], results, each, seat);
      players[places[member.name]].duplicates += duplicates;
    }
    if (each.games.empty()) continue;
    meetings[std::minmax(each.cell.member(0).name, each.cell.member(1).name)].add(each);
  }

  std::vector<Encounter> encounters;
  for (const auto& [names, meeting] : meetings) {
    Encounter& encounter = encounters.emplace_back(meeting.encounter(names.first));
    encounter.first = places[names.first];
    encounter.second = places[names.second];
  }
  const std::vector<Estimate> ratings = fit_ratings(players.size(), encounters);
  for (std::size_t i = 0; i < players.size(); ++i) {
    Standing& player = players[i];
    const double games = std::max(1.0, static_cast<double>(player.all.games()));
    player.elo = ratings[i];
    player.cpu_seconds /= games;
    player.turns /= games;
    for (double& measure : player.measures) measure /= games;
  }
  rank_players(players);

  for (auto first = players.begin(); first != players.end(); ++first) {
    for (auto second = first + 1; second != players.end(); ++second) {
      const auto met = meetings.find(std::minmax(first->member.name, second->member.name));
      if (met == meetings.end()) continue;
      standings.pairings.push_back(met->second.pairing(first->member.name, second->member.name));
    }
  }
  return standings;
}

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
