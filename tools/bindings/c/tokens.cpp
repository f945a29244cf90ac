#include "surefoot/token.hpp"
#include "tools/bindings/c/structs.hpp"

using namespace surefoot;
using namespace surefoot::c;

sf_result sf_key_generate(char* text, int32_t capacity, int32_t* count) {
  return guarded([&] { give_text(to_text(generate_key()), text, capacity, count); });
}

sf_result sf_token_issue(const char* key, const char* player, int64_t expires, const char* server,
                         char* text, int32_t capacity, int32_t* count) {
  return guarded([&] {
    const ServerKey secret = value_of(parse_key(text_of(key, "key")));
    const Name name = text_of(player, "player");
    const Token token = value_of(server != nullptr ? issue_token(secret, name, expires, server)
                                                   : issue_token(secret, name, expires));
    give_text(to_text(token), text, capacity, count);
  });
}
