#pragma once

#include "cli/commands.hpp"

namespace kibitz::cli {

// `export --format parquet`, from one game's file or a folder of results. Python writes the file.
int export_dataset(const Arguments& arguments, const Catalog& catalog);

}  // namespace kibitz::cli
