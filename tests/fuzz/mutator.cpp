#include "fuzz/mutator.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/text.hpp"

namespace kibitz::fuzz {
namespace {

const std::vector<std::string> kOddNumbers = split(
    "0 1 2 3 4 5 6 7 8 9 10 16 63 64 65 127 128 255 256 1000 65535 65536 100000 2147483647 "
    "2147483648 4294967296 9223372036854775807 9223372036854775808 18446744073709551616 -1 "
    "-2147483649 0.5 0.0001 1e9 1e308 1e-320 -0 nan inf",
    ' ');
const std::vector<std::string> kOddValues =
    split(R"(null true false 0 -1 1.5 [] {} [[]] [{}] [null] [0,0] [""] "" "1" "\u0000" "\n" "{}" )"
          R"("é" "\u001b" "," "a:b" "+" "." 1979-05-27)",
          ' ');

struct Stretch {
  std::size_t start;
  std::size_t size;
};

std::vector<Stretch> words_in(std::string_view text) {
  const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c > 127; };
  std::vector<Stretch> words;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!in_word(text[at])) continue;
    if (at == 0 || !in_word(text[at - 1])) words.push_back({at, 0});
    ++words.back().size;
  }
  return words;
}

// From the last of `opening` before the word to the first of `closing` after it, without those.
Stretch around(std::string_view text, Stretch word, const char* opening, const char* closing) {
  const std::size_t start = text.find_last_of(opening, word.start) + 1;
  return {start, std::min(text.find_first_of(closing, word.start), text.size()) - start};
}

// The innermost list or object around the word, brackets included; or else the word.
Stretch brackets_around(std::string_view text, Stretch word) {
  const auto step = [&](std::size_t at) {
    return text[at] == '[' || text[at] == '{' ? 1 : text[at] == ']' || text[at] == '}' ? -1 : 0;
  };
  std::size_t start = word.start;
  for (int depth = 0; depth < 1; depth += step(--start)) {
    if (start == 0) return word;
  }
  std::size_t end = word.start;
  for (int depth = 1; depth > 0 && end < text.size();) depth += step(end++);
  return {start, end - start};
}

}  // namespace

Mutator::Mutator(const Inputs& seeds) {
  for (const std::string& seed : seeds) {
    for (const Stretch word : words_in(seed)) words_.push_back(seed.substr(word.start, word.size));
    std::ranges::move(split(seed, '\n'), std::back_inserter(lines_));
  }
}

std::string Mutator::mutate(std::string text, Rng& rng) const {
  const std::vector<Stretch> words = words_in(text);
  if (words.empty() || words_.empty()) return rng.pick(lines_);
  const Stretch word = rng.pick(words);
  const auto text_of = [&](Stretch stretch) { return text.substr(stretch.start, stretch.size); };
  const auto put = [&](Stretch stretch, const std::string& with) {
    return text.replace(stretch.start, stretch.size, with);
  };
  const Stretch line = around(text, word, "\n", "\n");
  const Stretch item = around(text, word, ",[{:\n", ",]}\n");
  const Stretch brackets = brackets_around(text, word);
  const std::array<std::function<std::string()>, 12> changes = {
      [&] { return put(word, rng.pick(kOddNumbers)); },
      [&] { return put(word, rng.pick(parse_number(text_of(word)) ? kOddNumbers : words_)); },
      [&] { return put(word, text_of(rng.pick(words))); },
      [&] { return put(around(text, word, ",[:=\n", ",]}\n"), rng.pick(kOddValues)); },
      [&] { return put({item.start, item.size + 1}, ""); },
      [&] { return put(item, text_of(item) + ',' + text_of(item)); },
      [&] { return put(brackets, rng.pick(kOddValues)); },
      [&] { return put(brackets, text_of(brackets_around(text, rng.pick(words)))); },
      [&] { return put({brackets.start, brackets.size + 1}, ""); },
      [&] { return put({line.start, line.size + 1}, ""); },
      [&] { return put({line.start, 0}, rng.pick(lines_) + '\n'); },
      [&] {
        return put({line.start, 0}, text_of(around(text, rng.pick(words), "\n", "\n")) + '\n');
      }};
  return rng.pick(changes)();
}

}  // namespace kibitz::fuzz
