#include "shared/src/program/arguments.hpp"

#ifdef _WIN32
#include <windows.h>

#include <algorithm>
#include <cstdlib>
#endif

namespace surefoot::cli {

std::vector<std::string> utf8_arguments(int argc, const char* const* argv) {
  std::vector<std::string> words(argv, argv + argc);
#ifdef _WIN32
  if (__argv == nullptr || !std::equal(words.begin(), words.end(), __argv, __argv + __argc)) {
    return words;
  }
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  for (int index = 0; count == argc && index < count; ++index) {
    const auto convert = [&](char* out, int room) {
      return WideCharToMultiByte(CP_UTF8, 0, wide[index], lstrlenW(wide[index]), out, room, nullptr,
                                 nullptr);
    };
    std::string& word = words[index];
    word.resize(convert(nullptr, 0));
    convert(word.data(), static_cast<int>(word.size()));
  }
  LocalFree(wide);
#endif
  return words;
}

}  // namespace surefoot::cli
