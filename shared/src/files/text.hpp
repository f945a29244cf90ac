// How a text file was encoded, for writing it back the same way.
#pragma once

#include <string>

#include "surefoot/types.hpp"

namespace surefoot::detail {

struct TextEncoding {
  enum class Form { utf8, utf16_little, utf16_big };
  Form form = Form::utf8;
  bool bom = false;
};

/// The encoding that `decode_text` takes these bytes to have.
TextEncoding detect_encoding(Name bytes);

/// The inverse of `decode_text`.
std::string encode_text(Name text, TextEncoding encoding);

}  // namespace surefoot::detail
