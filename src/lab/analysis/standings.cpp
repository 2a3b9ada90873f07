#include "lab/analysis/standings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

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

// Wilson's with a correction for continuity, at the effective number of games. A clean sweep is
// kept finite.
Interval lead_interval(const Encounter& met) {
  const double score = met.points / met.games;
  const double games = met.games / met.dispersion;
  const double low = wilson_interval(std::max(0.0, score - 0.5 / games), games).low;
  const double high = wilson_interval(std::min(1.0, score + 0.5 / games), games).high;
  const double edge = 0.025 / (met.games + 1);
  return {elo_of_score(std::clamp(low, edge, 1 - edge)),
          elo_of_score(std::clamp(high, edge, 1 - edge))};
}

// The cells of two players, and what they add up to.
class Meeting {
 public:
  void add(const CellResults& each) { cells_.push_back(&each); }

  [[nodiscard]] Pairing pairing(const std::string& first, const std::string& second) const {
    Pairing pairing{first, second};
    std::array<double, 3> counts{};
    for (const CellResults* each : cells_) {
      const Seat seat = each->cell.member(0).name == first ? 0 : 1;
      pairing.duplicates += duplicates_in(*each);
      for (const GameResult& game : each->games) {
        pairing.tally.add(game.payoffs[seat]);
        if (game.deal >= pairing.leads.size()) pairing.leads.resize(game.deal + std::size_t{1});
        const double points = std::clamp(game.points(seat), 0.0, 1.0);
        pairing.leads[game.deal][seat] += points - 0.5;
        ++counts[std::lround(2 * points)];
      }
    }
    pairing.elo = {match_elo(counts).elo.value, lead_interval(encounter(first))};
    pairing.elo.interval.low = std::min(pairing.elo.interval.low, pairing.elo.value);
    pairing.elo.interval.high = std::max(pairing.elo.interval.high, pairing.elo.value);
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
    // One deal may go the same way under every setting. The variance of four such even deals is
    // added, so that few deals prove little.
    const double settings = std::max(1.0, games / (2 * moments.deals));
    const double dispersion = (games * games * moments.variance_of_mean + settings * settings) /
                              (games * moments.mean * (1 - moments.mean) + settings);
    // Repeated games, or a single deal, look consistent without being so.
    const bool repetitive = 2 * duplicates > mean.games() || moments.deals < 2;
    return {.games = games,
            .points = games * moments.mean,
            .dispersion = repetitive ? std::max(dispersion, settings) : dispersion};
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

}  // namespace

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

}  // namespace kibitz::lab
