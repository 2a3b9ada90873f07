#pragma once

#include <filesystem>

#include "people/analysis/data_set.hpp"

namespace kibitz::people {

// Writes the CSV tables, their codebook, the consent texts, and each game as a record and a text
// log. Games that an earlier export left there are removed, since their players may have withdrawn.
void write_export(const DataSet& data, const std::filesystem::path& folder);

}  // namespace kibitz::people
