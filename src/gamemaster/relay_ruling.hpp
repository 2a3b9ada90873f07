#pragma once

#include <optional>
#include <string>

#include "gamemaster/relay.hpp"
#include "gamemaster/relay_names.hpp"

namespace kibitz {

// Decides a relayed game: by the master's verdict, else against the first player at fault.
class RelayRuling {
 public:
  void begin_game() { declared_ = false; }
  // A broadcast between BEGIN and FINAL.
  void count_turn(const std::string& line);
  void take_verdict(const std::string& line, const RelayNames& names);
  // The master's stderr may give the reason for its verdict.
  void master_noted(const std::string& line);
  void blame(Fault fault) { fault_ = std::move(fault); }
  // Why there will be no result, unless there is one already.
  void give_up(std::string problem);
  void set_orderly(bool orderly) { result_.orderly = orderly; }

  [[nodiscard]] bool declared() const { return declared_; }
  [[nodiscard]] bool blamed() const { return fault_.has_value(); }

  // All but the logs and the CPU times.
  [[nodiscard]] RelayResult result() const;

 private:
  RelayResult result_;
  std::string play_;
  bool declared_ = false;
  std::optional<Fault> fault_;
  std::optional<Fault> noted_fault_;
};

}  // namespace kibitz
