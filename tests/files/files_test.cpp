#include "shared/src/files/files.hpp"

#include <gtest/gtest.h>

#include "shared/src/files/file_writer.hpp"
#include "shared/src/files/numbers.hpp"
#include "shared/src/files/text.hpp"
#include "tests/files/scratch.hpp"

namespace surefoot::detail {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

TEST(Files, ReadingNamesTheFileAndTheCause) {
  const Scratch scratch;
  const auto path = scratch.write("five", "12345");
  EXPECT_EQ(*read_file(path, 5), "12345");
  EXPECT_PRED2(mentions, read_file(path, 4).status().message(), "five: the file is larger");
  EXPECT_PRED2(mentions, read_file(scratch.path("no"), 4).status().message(), "no: cannot read");
  EXPECT_PRED2(mentions, read_file(scratch.path(), 4).status().message(), "folder");
}

TEST(Files, AnAbandonedWriteLeavesTheOldFileAndNothingElse) {
  const Scratch scratch;
  {
    auto writer = FileWriter::open(scratch.write("out", "old"));
    writer->write("new");
    EXPECT_TRUE(writer->flush());
    EXPECT_EQ(scratch.read("out"), "old");
  }
  EXPECT_EQ(scratch.read("out"), "old");
  EXPECT_EQ(scratch.entries(), 1);
}

TEST(Files, AWriteInPlaceShowsBeforeItEnds) {
  const Scratch scratch;
  auto writer = FileWriter::open(scratch.write("out", "old"), FileWriter::Mode::in_place);
  writer->write("new");
  EXPECT_TRUE(writer->flush());
  EXPECT_EQ(scratch.read("out"), "new");
}

#ifdef __linux__
TEST(Files, ReplacingKeepsPermissionsAndLinks) {
  const Scratch scratch;
  fs::permissions(scratch.write("real", "old"), fs::perms{0440});
  fs::create_symlink("real", scratch.path("link"));
  ASSERT_TRUE(write_file(scratch.path("link"), "new"));
  EXPECT_TRUE(fs::is_symlink(scratch.path("link")));
  EXPECT_EQ(scratch.read("real"), "new");
  EXPECT_EQ(fs::status(scratch.path("real")).permissions(), fs::perms{0440});
}

TEST(Files, ASecretIsForItsOwnerAlone) {
  const Scratch scratch;
  ASSERT_TRUE(write_file(scratch.write("key", "old"), "new", true));
  EXPECT_EQ(fs::status(scratch.path("key")).permissions(), fs::perms{0600});
}

TEST(Files, AnOpenDescriptorIsWrittenAndNotReplaced) {
  const Scratch scratch;
  std::FILE* held = std::fopen(scratch.write("log", "one ").c_str(), "a");
  EXPECT_TRUE(write_file("/dev/fd/" + std::to_string(fileno(held)), "two "));
  std::fputs("three", held);
  std::fclose(held);
  EXPECT_EQ(scratch.read("log"), "one two three");
}

TEST(Files, AFullDiskIsReported) {
  EXPECT_PRED2(mentions, write_file("/dev/full", "x").message(), "/dev/full: cannot write");
}
#endif

TEST(Text, EveryEncodingComesBackAsItWent) {
  using Form = TextEncoding::Form;
  const std::string text = "speed: 9 # é 技 🙂\r\n";
  EXPECT_EQ(*decode_text("\xFF\xFE\x61\0\x80\x62"s, "f"), "a技");
  for (const Form form : {Form::utf8, Form::utf16_little, Form::utf16_big}) {
    for (const bool bom : {false, true}) {
      const std::string bytes = encode_text(text, {form, bom});
      EXPECT_EQ(*decode_text(bytes, "f"), text);
      EXPECT_EQ(encode_text(text, detect_encoding(bytes)), bytes);
    }
  }
}

TEST(Text, BinaryAndDamagedTextAreRefusedWithTheLine) {
  EXPECT_PRED2(mentions, decode_text("one\ntwo\0"s, "f").status().message(), "f:2: ");
  EXPECT_PRED2(mentions, decode_text("\xFF\xFE\x61\0\x61"s, "f").status().message(), "UTF-16");
  const std::string lone_surrogate = "\xFF\xFE\n\0\x3D\xD8\x61\0"s;
  EXPECT_PRED2(mentions, decode_text(lone_surrogate, "f").status().message(), "f:2: the UTF-16");
}

TEST(Text, ANumberIsAllOfItsTextAndFinite) {
  double real = 0;
  EXPECT_TRUE(read_number("+1.5e1", real));
  EXPECT_EQ(real, 15);
  EXPECT_TRUE(read_number("1e-999", real));
  EXPECT_EQ(real, 0);
  for (const Name bad : {"", "+", "+-1", "1,5", "1 ", " 1", "1e", "0x10", "nan", "inf", "1e999"}) {
    EXPECT_FALSE(read_number(bad, real)) << bad;
  }
  std::uint8_t whole = 0;
  EXPECT_TRUE(read_number("+255", whole));
  EXPECT_EQ(whole, 255);
  for (const Name bad : {"256", "-1", "1.0"}) EXPECT_FALSE(read_number(bad, whole)) << bad;
}

TEST(Text, OthersTextStaysOnOneLine) {
  EXPECT_EQ(printable("a\n\x1b[1m技\xff"), "a\\x0a\\x1b[1m技\\xff");
  EXPECT_EQ(printable("\xC0\x8A\xED\xA0\x80\xE6\x8A"), "\\xc0\\x8a\\xed\\xa0\\x80\\xe6\\x8a");
  EXPECT_EQ(printable("ab技", 4), "ab...");
}

}  // namespace
}  // namespace surefoot::detail
