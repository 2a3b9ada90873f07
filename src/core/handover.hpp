#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/record.hpp"

// Seats that change hands during a game, and how a record marks who really moved.

namespace kibitz {

// A record has this version if it marks any move, and otherwise kRecordVersion.
inline constexpr int kMarkedRecordVersion = 2;

// Lists of these are in the order of their steps, for each seat.
struct Handover {
  // The first step for which `to` decides.
  std::size_t step = 0;
  Seat seat = 0;
  std::string from{};
  std::string to{};

  bool operator==(const Handover&) const = default;
};

// Who decided for `seat` at `step`. That is `only_holder` if the seat never changed hands.
std::string holder_at(std::span<const Handover> handovers, Seat seat, std::size_t step,
                      const std::string& only_holder);

// All who have decided for `seat`, as Record::players names them: "Ada, then random".
std::string all_holders(std::span<const Handover> handovers, Seat seat,
                        const std::string& only_holder);

// The header names each seat's first holder, and any move by another is marked with `by`.
std::string write_record(const Record& record, std::span<const Handover> handovers);

// The handovers that a record's marks show. None for a text that is not a valid record.
std::vector<Handover> read_handovers(const Catalog& catalog, std::string_view text);

}  // namespace kibitz
