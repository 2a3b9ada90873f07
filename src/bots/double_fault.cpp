#include "bots/double_fault.hpp"

#include <fmt/format.h>

#include <string_view>

namespace kibitz {
namespace {

// These are part of stored results.
constexpr std::string_view kSecondCause = " and ";
constexpr std::string_view kFirstDetail = "first seat: ";
constexpr std::string_view kSecondDetail = "; second seat: ";

std::string half_of(std::string_view text, std::string_view divider, Seat seat) {
  const std::size_t place = text.find(divider);
  if (place == std::string_view::npos) return std::string(text);
  return std::string(seat == 0 ? text.substr(0, place) : text.substr(place + divider.size()));
}

}  // namespace

Fault double_fault(const Fault& first, const Fault& second) {
  return {Seats::below(2),
          first.cause == second.cause
              ? first.cause
              : fmt::format("{}{}{}", first.cause, kSecondCause, second.cause),
          fmt::format("{}{}{}{}", kFirstDetail, first.detail, kSecondDetail, second.detail)};
}

Fault own_fault(const Fault& fault, Seat seat) {
  if (fault.seats != Seats::below(2) || !fault.detail.starts_with(kFirstDetail)) return fault;
  return {Seats::of(seat), half_of(fault.cause, kSecondCause, seat),
          half_of(std::string_view(fault.detail).substr(kFirstDetail.size()), kSecondDetail, seat)};
}

}  // namespace kibitz
