#include "shared/src/tracing/trace.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <fstream>

#include "shared/src/files/files.hpp"

namespace surefoot::cli {
namespace {

namespace fs = std::filesystem;

// Small, because a server keeps one buffer for each character.
constexpr std::size_t flush_bytes = 16384;

template <class T>
void append_number(std::string& row, T value) {
  std::array<char, 32> digits;
  row.append(digits.data(), std::to_chars(digits.data(), &digits.back(), value).ptr);
  row += ',';
}

// A game names its own modes, and no name may add a column or start a spreadsheet's formula.
void append_text(std::string& row, Name text) {
  if (text.find_first_of(",\"\r\n\t=+-@") == Name::npos) {
    row += text;
    return;
  }
  row += text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
  for (const char c : text) row.append(c == '"' ? 2 : 1, c);
  row += '"';
}

Name stance_name(Stance stance) {
  return stance == Stance::stand ? "stand" : stance == Stance::crouch ? "crouch" : "prone";
}

}  // namespace

void TraceRows::add(const Change& moved) {
  if (!first_tick) first_tick = moved.tick;
  const State& state = *moved.state;
  append_number(text, moved.tick - *first_tick + 1);
  for (const Vec3 vector : {state.get(field::position), state.get(field::velocity)}) {
    for (const float value : {vector.x, vector.y, vector.z}) append_number(text, value);
  }
  append_text(text, moved.world.rules->name(state.get(field::mode)));
  text.append(",").append(stance_name(state.get(field::stance))).append("\n");
}

TraceFile::TraceFile(const fs::path& path) {
  Result<detail::FileWriter> writer = detail::FileWriter::open(path);
  status_ = writer.status();
  writer_ = std::move(*writer);
}

void TraceFile::observe(const Change& change) {
  if (change.kind != Change::Kind::moved || !status_) return;
  rows_.add(change);
  if (rows_.text.size() >= flush_bytes) flush();
}

Status TraceFile::finish() {
  if (status_) flush();
  if (status_) status_ = writer_.commit();
  return status_;
}

void TraceFile::flush() {
  writer_.write(rows_.text);
  rows_.text.clear();
  status_ = writer_.flush();
}

TraceFolder::TraceFolder(fs::path folder) : folder_(std::move(folder)) {
  std::error_code error;
  fs::create_directories(folder_, error);
  // A writer that is never committed leaves nothing behind.
  if (!error) status_ = detail::FileWriter::open(folder_ / "0.csv.partial").status();
  if (error) status_ = detail::file_error(folder_, "cannot write traces there: " + error.message());
}

void TraceFolder::observe(const Change& change) {
  if (!status_) return;
  if (change.kind == Change::Kind::moved) {
    const auto [trace, is_new] = traces_.try_emplace(change.character);
    std::error_code ignored;
    if (is_new) fs::remove(file_of(change.character, ".csv.partial"), ignored);
    trace->second.add(change);
    if (trace->second.text.size() >= flush_bytes) flush(change.character, trace->second, false);
  } else if (change.kind == Change::Kind::removed) {
    if (auto trace = traces_.extract(change.character)) flush(trace.key(), trace.mapped(), true);
  }
}

Status TraceFolder::finish() {
  for (auto& [character, rows] : traces_) {
    if (status_) flush(character, rows, true);
  }
  traces_.clear();
  return status_;
}

void TraceFolder::flush(CharacterId character, TraceRows& rows, bool last) {
  const fs::path partial = file_of(character, ".csv.partial");
  std::ofstream file(partial, std::ios::binary | std::ios::app);
  file << rows.text;
  file.close();
  rows.text.clear();

  std::error_code error;
  if (!file) {
    error = {errno, std::generic_category()};
  } else if (last) {
    fs::rename(partial, file_of(character, ".csv"), error);
  }
  if (error) status_ = detail::file_error(partial, "cannot write: " + error.message());
}

fs::path TraceFolder::file_of(CharacterId character, Name suffix) const {
  return folder_ / std::to_string(static_cast<std::uint32_t>(character)).append(suffix);
}

}  // namespace surefoot::cli
