#include <fmt/format.h>

#include <algorithm>

#include "shared/src/assets/asset_file.hpp"
#include "shared/src/assets/kinds.hpp"
#include "shared/src/files/files.hpp"
#include "shared/src/program/command.hpp"

namespace surefoot::cli {
namespace {

namespace fs = std::filesystem;

struct AssetOptions {
  std::vector<std::string> paths;
  std::string from;
  std::string to;
  bool dry_run = false;
};

bool is_folder(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

// The files that a command works on, and how it fared with them.
class Batch {
 public:
  explicit Batch(const std::vector<std::string>& paths) {
    for (const std::string& given : paths) {
      const fs::path path = detail::path_from_utf8(given);
      const std::size_t before = files_.size();
      if (!is_folder(path)) {
        files_.push_back(path);
        continue;
      }
      add_folder(path);
      if (files_.size() == before) {
        accept(detail::file_error(path, "it holds no ability, level or tuning assets"));
      }
    }
  }

  const std::vector<fs::path>& files() const { return files_; }

  /// Reports and counts a failure.
  bool accept(const Status& status) {
    if (!status) {
      bad_input(status);
      ++refused_;
    }
    return status.ok();
  }

  int finish(const std::string& done, std::FILE* out = stdout) const {
    fmt::print(out, "{}, {} refused{}\n", done, refused_,
               skipped_ > 0 ? fmt::format(", {} of other kinds skipped", skipped_) : "");
    return refused_ > 0 ? exit_bad_input : exit_ok;
  }

 private:
  void add_folder(const fs::path& folder) {
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
      entries.push_back(*entry);
    }
    if (error) accept(detail::file_error(folder, "cannot read: " + error.message()));
    std::sort(entries.begin(), entries.end());
    for (const fs::directory_entry& entry : entries) {
      // Version control and editors keep their own copies under such names.
      if (detail::shown_path(entry.path().filename()).starts_with('.')) continue;
      if (entry.is_directory(error)) {
        if (!entry.is_symlink(error)) add_folder(entry);  // a link could lead in a circle
      } else if (detail::kind_of(entry) && !entry.is_other(error)) {
        files_.push_back(entry);
      } else if (detail::has_asset_extension(entry)) {
        ++skipped_;
      }
    }
  }

  std::vector<fs::path> files_;
  std::size_t refused_ = 0;
  std::size_t skipped_ = 0;
};

std::string json_string(const fs::path& path) {
  std::string text = "\"";
  for (const char letter : detail::shown_path(path)) {
    if (letter == '"' || letter == '\\') text += '\\';
    text += letter;
  }
  return text + '"';
}

int show(const AssetOptions& options) {
  if (options.paths.size() == 1 && !is_folder(detail::path_from_utf8(options.paths[0]))) {
    const auto json = detail::builtin_asset_json(detail::path_from_utf8(options.paths[0]));
    if (!json) return bad_input(json.status());
    std::fputs(json->c_str(), stdout);
    return exit_ok;
  }
  Batch batch(options.paths);
  std::size_t shown = 0;
  std::puts("{");
  for (const fs::path& file : batch.files()) {
    const auto json = detail::builtin_asset_json(file);
    if (!batch.accept(json.status())) continue;
    std::printf("%s%s: %s", shown++ > 0 ? "," : "", json_string(file).c_str(), json->c_str());
  }
  std::puts("}");
  std::fflush(stdout);
  return batch.finish(fmt::format("{} shown", shown), stderr);
}

int check(const AssetOptions& options) {
  Batch batch(options.paths);
  std::size_t good = 0;
  for (const fs::path& file : batch.files()) {
    if (batch.accept(detail::check_builtin_asset(file, import_mesh))) ++good;
  }
  return batch.finish(fmt::format("{} good", good));
}

int upgrade(const AssetOptions& options) {
  Batch batch(options.paths);
  std::size_t changed = 0;
  std::size_t current = 0;
  for (const fs::path& file : batch.files()) {
    const auto was_old = detail::upgrade_builtin_asset(file, options.dry_run);
    if (!batch.accept(was_old.status())) continue;
    ++(*was_old ? changed : current);
    if (*was_old) {
      std::printf("%s %s\n", options.dry_run ? "would upgrade" : "upgraded",
                  detail::shown_path(file).c_str());
    }
  }
  return batch.finish(fmt::format("{} {}, {} up to date", changed,
                                  options.dry_run ? "to upgrade" : "upgraded", current));
}

// True for the output of an earlier run: in the output folder, or beside its own text.
bool is_already_cooked(const fs::path& file, const fs::path& output) {
  if (!detail::is_binary_asset(file)) return false;
  std::error_code error;
  const fs::path within = fs::relative(file, output, error);
  return (!within.empty() && *within.begin() != "..") ||
         fs::exists(fs::path(file).replace_extension(".txtpb"), error);
}

int cook(const AssetOptions& options) {
  const fs::path from = detail::path_from_utf8(options.from);
  const fs::path to = detail::path_from_utf8(options.to);
  const bool many = is_folder(from);
  Batch batch({options.from});
  std::size_t cooked = 0;
  for (const fs::path& file : batch.files()) {
    fs::path target = to;
    if (many || is_folder(to)) {
      target /= many ? file.lexically_relative(from) : file.filename();
      // Only binary files are written to a folder, so a designer's text is never overwritten.
      target.replace_extension(".binpb");
      if (many && is_already_cooked(file, to)) continue;
    }
    std::error_code reported_on_writing;
    fs::create_directories(target.parent_path(), reported_on_writing);
    if (batch.accept(detail::cook_builtin_asset(file, target, import_mesh))) ++cooked;
  }
  return batch.finish(fmt::format("{} cooked", cooked));
}

}  // namespace

void add_asset_command(Command& program) {
  Command asset = program.subcommand("asset", "Inspect, upgrade and cook versioned assets.");
  const auto options = std::make_shared<AssetOptions>();
  const auto add = [&](const char* name, const char* description, int (*run)(const AssetOptions&)) {
    Command command = asset.subcommand(name, description);
    command.action([options, run] { return run(*options); });
    if (run != cook) command.option("paths", options->paths, "Assets, or folders of them", true);
    return command;
  };
  add("show", "Print assets after migration, as JSON.", show);
  add("check", "Load assets and report each fault.", check);
  add("upgrade", "Rewrite assets at the latest version, keeping comments.", upgrade)
      .flag("--dry-run", options->dry_run, "Only list what would change");
  Command cooking = add("cook", "Convert between text and binary.", cook);
  cooking.option("in", options->from, "An asset, or a folder of them", true);
  cooking.option("out", options->to, "A .txtpb or .binpb of the same kind, or a folder", true);
}

}  // namespace surefoot::cli
