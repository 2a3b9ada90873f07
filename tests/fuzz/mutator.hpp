#pragma once

#include <string>
#include <vector>

#include "core/rng.hpp"
#include "fuzz/target.hpp"

namespace kibitz::fuzz {

// Changes whole words, values and lines. A changed byte nearly always breaks the syntax, and so
// never reaches the code that checks what a text means.
class Mutator {
 public:
  explicit Mutator(const Inputs& seeds);

  [[nodiscard]] std::string mutate(std::string text, Rng& rng) const;

 private:
  // From the seeds.
  std::vector<std::string> words_;
  std::vector<std::string> lines_;
};

}  // namespace kibitz::fuzz
