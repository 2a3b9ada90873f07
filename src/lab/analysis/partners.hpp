#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/analysis/comparison.hpp"

namespace kibitz::lab {

// How each agent of a comparison does beside each partner, over all seats and shared settings.
struct PartnerResults {
  struct Row {
    const Contender* agent;
    // One for each partner.
    std::vector<Summary> beside;
    // The partner beside whom it does worst.
    std::size_t worst = 0;
  };

  std::vector<std::string> partners;
  std::vector<Row> rows;
};

// Nothing unless it is a study of partners.
std::optional<PartnerResults> partner_results(const Comparison& comparison);

}  // namespace kibitz::lab
