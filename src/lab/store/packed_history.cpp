#include "lab/store/packed_history.hpp"

#include <limits>

#include "base/error.hpp"

namespace kibitz::lab {
namespace {

constexpr unsigned kVarintBits = 7;
constexpr unsigned kVarintMore = 1U << kVarintBits;
// A step's first number is its seats, with this bit below them set if a count of draws follows.
constexpr unsigned kStepDraws = 1;

void put_varint(std::string& bytes, std::size_t number) {
  for (; number >= kVarintMore; number >>= kVarintBits) {
    bytes += static_cast<char>(number | kVarintMore);
  }
  bytes += static_cast<char>(number);
}

class VarintReader {
 public:
  explicit VarintReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  std::uint32_t number(std::uint64_t max = std::numeric_limits<std::uint32_t>::max()) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 32 && !done(); shift += kVarintBits) {
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte % kVarintMore} << shift;
      if (value > max) break;
      if (byte < kVarintMore) return static_cast<std::uint32_t>(value);
    }
    throw InputError("the stored moves are damaged");
  }

  // Each item takes at least a byte, so a larger count is false.
  std::uint32_t count() { return number(rest_.size()); }

 private:
  std::string_view rest_;
};

}  // namespace

std::string pack_history(const History& history) {
  std::string bytes;
  bytes.reserve(4 * history.steps.size() + 32 * history.draws.size());
  put_varint(bytes, history.draws.size());
  for (const Draw& draw : history.draws) {
    put_varint(bytes, draw.size());
    for (const std::uint32_t number : draw) put_varint(bytes, number);
  }
  put_varint(bytes, history.setup_draws);
  std::uint32_t drawn = history.setup_draws;
  for (const Step& step : history.steps) {
    const std::uint32_t draws = step.draws_end - drawn;
    put_varint(bytes, 2U * step.seats.word() + (draws > 0 ? kStepDraws : 0));
    if (draws > 0) put_varint(bytes, draws);
    for (const Seat seat : step.seats) put_varint(bytes, step.actions[seat]);
    drawn = step.draws_end;
  }
  return bytes;
}

History unpack_history(std::string_view bytes) {
  VarintReader reader(bytes);
  History history;
  history.draws.resize(reader.count());
  for (Draw& draw : history.draws) {
    draw.resize(reader.count());
    for (std::uint32_t& number : draw) number = reader.number();
  }
  history.setup_draws = reader.number(history.draws.size());
  std::uint32_t drawn = history.setup_draws;
  while (!reader.done()) {
    const std::uint32_t head = reader.number((2U << kMaxSeats) - 1);
    if ((head & kStepDraws) != 0) drawn += reader.number(history.draws.size() - drawn);
    Step step{.seats = Seats::from_word(static_cast<std::uint8_t>(head / 2)), .draws_end = drawn};
    for (const Seat seat : step.seats) {
      step.actions[seat] = static_cast<Action>(reader.number(std::numeric_limits<Action>::max()));
    }
    history.steps.push_back(step);
  }
  return history;
}

}  // namespace kibitz::lab
