#include "games/pandemic/agents/turn_search.hpp"

#include <algorithm>
#include <utility>

namespace kibitz::pandemic {
namespace {

constexpr std::size_t kFirstTableSize = 4096;
// An event costs no action and has dozens of targets. It is tried from this share of the width,
// and its results get a quota of their own: they look poor until their gain has been cashed in.
constexpr int kWidthPerEventStart = 32;
constexpr int kWidthPerEventResult = 2;

// Keeps the best `count` of the nodes from `first` on, in order.
void keep_best(std::vector<TurnSearch::Node>& nodes, std::size_t first, int count) {
  const auto begin = nodes.begin() + static_cast<std::ptrdiff_t>(first);
  if (nodes.end() - begin > count) {
    std::nth_element(begin, begin + count, nodes.end());
    nodes.erase(begin + count, nodes.end());
  }
  std::sort(begin, nodes.end());
}

std::uint64_t fold(std::uint64_t a, std::uint64_t b, std::uint64_t salt) {
  const __uint128_t product =
      static_cast<__uint128_t>(a ^ mix_bits(2 * salt + 1)) * (b ^ mix_bits(2 * salt + 2));
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

template <class Byte>
std::uint64_t packed(const std::array<Byte, kMaxPlayers>& by_seat, unsigned a, unsigned b,
                     unsigned c) {
  std::uint64_t word = a << 16 | b << 8 | c;
  for (const Byte byte : by_seat) word = word << 8 | std::bit_cast<std::uint8_t>(byte);
  return word;
}

}  // namespace

std::uint64_t position_key(const Board& board) {
  const unsigned choice = board.mid_move() ? static_cast<unsigned>(board.choice) : 0;
  std::uint64_t key =
      fold(packed(board.pawns, board.turn, board.cured.word(), board.mover << 4 | choice),
           packed(board.events, board.stored_event.word(), board.deck_size,
                  board.actions_left << 1 | static_cast<unsigned>(board.expert_has_flown)),
           0) ^
      fold(board.stations.word(), board.pending.word(), 1) ^
      fold(board.hands[0].word(), board.hands[1].word(), 2) ^
      fold(board.hands[2].word(), board.hands[3].word(), 3) ^
      fold(board.hands[4].word(), board.infection_discards.word(), 4);
#pragma GCC unroll 6
  for (unsigned color = 0; color < kMaxColors; ++color) {
    const auto& at_least = board.diseases[static_cast<Color>(color)].at_least;
    key ^= fold((at_least[0] ^ at_least[2]).word(), at_least[1].word(), 5 + color);
  }
  return key | 1;
}

void follow(const Pandemic& game, Board& board, PlannedMove move) {
  board.decider = move.seat;
  game.act(board, move.action);
  game.find_decision(board, {});
}

TurnSearch::TurnSearch(const Pandemic& game, TurnLimits limits)
    : game_(game), limits_(limits), visited_(kFirstTableSize) {}

std::vector<TurnSearch::Node>& TurnSearch::run(const Board& root, Seats own,
                                               Evaluation& evaluation) {
  root_ = root;
  own_ = own;
  evaluation_ = &evaluation;
  if (!own.contains(root.current)) root_.actions_left = 0;
  if (!root_.mid_move()) root_.choice = Choice::kNone;
  game_.find_decision(root_, {});
  for (std::vector<Node>& level : levels_) level.clear();
  trails_.assign(1, {});
  if (std::exchange(visits_, 0) > 0) std::ranges::fill(visited_, 0);

  arrive(root_, 0);
  for (int left = root_.actions_left; left > 0; --left) {
    std::vector<Node>& level = levels_[left];
    keep_best(level, 0, limits_.width);
    offer_events(level);
    for (const Node node : level) branch(board(node), node.trail);
  }
  offer_events(levels_[0]);
  return levels_[0];
}

// A move has been made: finish it and any discard that it forces, then file the result.
void TurnSearch::arrive(const Board& board, std::uint32_t trail) {
  if (board.choice >= Choice::kDiscard) return branch(board, trail);
  if (!first_visit(position_key(board))) return;
  // A win with actions to spare needs fewer moves.
  const float score = evaluation_->score(board) * (board.over() ? 1.0F + board.actions_left : 1.0F);
  levels_[board.over() ? 0 : board.actions_left].push_back({score, trail});
}

void TurnSearch::branch(const Board& board, std::uint32_t trail) {
  Pandemic::Moves moves;
  game_.legal(board, moves);
  for (const Action action : moves) {
    if (worth_trying(board, action)) try_move(board, trail, {board.decider, action});
  }
}

void TurnSearch::try_move(const Board& board, std::uint32_t trail, PlannedMove move) {
  Board next = board;
  follow(game_, next, move);
  trails_.push_back({trail, move});
  arrive(next, static_cast<std::uint32_t>(trails_.size() - 1));
}

bool TurnSearch::worth_trying(const Board& board, Action action) {
  const Move move(action);
  if (move.plays_event()) {
    // In place of a discard that is due now they cost nothing. Otherwise offer_events picks the
    // moments.
    return board.choice == Choice::kDiscard && own_.contains(board.decider) && board == root_ &&
           (move.verb == Verb::kAirlift || move.as<Event>() == Event::kGovernmentGrant);
  }
  if (move.verb != Verb::kDirect && move.verb != Verb::kCharter) return true;
  const City from = board.pawns[board.choice == Choice::kDispatch ? board.mover : board.current];
  return evaluation_->routes(board).distance(from, move.as<City>()) >= limits_.shortest_flight;
}

void TurnSearch::offer_events(std::vector<Node>& level) {
  constexpr Events kBoardEvents = Events::of(Event::kAirlift).with(Event::kGovernmentGrant);
  Events held;
  for (const Seat seat : own_) held |= root_.events_held(seat);
  if (root_.current == root_.planner) held |= root_.discarded_events;
  if ((held & kBoardEvents).empty()) return;

  const std::size_t plain = level.size();
  const std::size_t starts = std::min<std::size_t>(plain, 1 + limits_.width / kWidthPerEventStart);
  std::partial_sort(level.begin(), level.begin() + static_cast<std::ptrdiff_t>(starts),
                    level.end());
  for (std::size_t i = 0; i < starts; ++i) {
    const Node node = level[i];
    const Board start = board(node);
    if (start.over()) continue;
    for (const Seat seat : own_) {
      const Events events = game_.playable_events(start, seat);
      if (events.contains(Event::kGovernmentGrant)) {
        try_move(start, node.trail, {seat, action(Verb::kPlay, Event::kGovernmentGrant)});
      }
      if (!events.contains(Event::kAirlift)) continue;
      for (const Seat pawn : game_.all_seats())
        try_move(start, node.trail, {seat, action(Verb::kAirlift, pawn)});
    }
  }
  keep_best(level, plain, 1 + limits_.width / kWidthPerEventResult);
}

bool TurnSearch::first_visit(std::uint64_t key) {
  if (2 * visits_ >= visited_.size()) {
    const std::vector<std::uint64_t> old =
        std::exchange(visited_, std::vector<std::uint64_t>(2 * visited_.size()));
    visits_ = 0;
    for (const std::uint64_t known : old) {
      if (known != 0) first_visit(known);
    }
  }
  const std::size_t mask = visited_.size() - 1;
  std::size_t slot = (key >> 32) & mask;
  for (; visited_[slot] != 0; slot = (slot + 1) & mask) {
    if (visited_[slot] == key) return false;
  }
  visited_[slot] = key;
  ++visits_;
  return true;
}

Board TurnSearch::board_at(std::uint32_t trail) const {
  if (trail == 0) return root_;
  Board board = board_at(trails_[trail].parent);
  follow(game_, board, trails_[trail].move);
  return board;
}

std::vector<PlannedMove> TurnSearch::line(Node node) const {
  std::vector<PlannedMove> moves;
  for (std::uint32_t trail = node.trail; trail != 0; trail = trails_[trail].parent) {
    moves.push_back(trails_[trail].move);
  }
  std::ranges::reverse(moves);
  return moves;
}

}  // namespace kibitz::pandemic
