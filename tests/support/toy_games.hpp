#pragma once

#include "core/catalog.hpp"

namespace kibitz::testing {

// Two tiny games for testing the layers that know no real one.
//
// "hats" is cooperative with hidden cards. Each seat wears one of `colours` different hats (one
// colour is left over), sees only the others', and in turn guesses its own; all win if all are
// right. Options: players, colours. Agents: random; deduce, which never names a hat that it sees
// and errs on purpose with chance `slip` (tunable); peek, a ceiling.
//
// "duel" is competitive and simultaneous: `rounds` rounds of rock, paper, scissors, where the
// unlisted move "lizard" is accepted and loses. Agents: random; always, which plays `move`
// (tunable).
Catalog toy_catalog();

}  // namespace kibitz::testing
