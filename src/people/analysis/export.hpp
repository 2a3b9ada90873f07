#pragma once

#include <filesystem>

#include "people/analysis/data_set.hpp"

namespace kibitz::people {

// Writes the CSV tables, their codebook, the consent texts, and each game as a record and a text
// log, for their owner's eyes only. Nothing of the last export stays. Throws InputError, and writes
// nothing, if another's file is in the way.
void write_export(const DataSet& data, const std::filesystem::path& folder);

}  // namespace kibitz::people
