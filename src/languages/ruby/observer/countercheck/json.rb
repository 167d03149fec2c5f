module Countercheck
  # As much JSON as the settings and the reports need.
  module Json
    TOKEN = /"(?:[^"\\]|\\.)*"|[\[\]{}]|[\w.+-]+/.freeze
    ESCAPES = { "b" => "\b", "f" => "\f", "n" => "\n", "r" => "\r", "t" => "\t" }.freeze

    def self.parse(text)
      take(text.scan(TOKEN))
    end

    def self.take(tokens)
      token = tokens.shift or raise ArgumentError, "the JSON is cut off"
      return unquote(token) if token.start_with?('"')
      return { "true" => true, "false" => false }[token] unless ["[", "{"].include?(token)

      items = []
      items << take(tokens) until ["]", "}"].include?(tokens.first)
      tokens.shift == "]" ? items : items.each_slice(2).to_h
    end

    def self.unquote(token)
      token[1..-2].gsub(/\\(?:u(\h{4})|(.))/) { $1 ? [$1.hex].pack("U") : ESCAPES.fetch($2, $2) }
    end

    def self.line(fields)
      pairs = fields.reject { |_, value| value.nil? }.map do |key, value|
        "\"#{key}\":#{value.is_a?(String) ? quote(value) : value}"
      end
      "{#{pairs.join(",")}}\n"
    end

    def self.quote(text)
      "\"#{utf8(text).gsub(/["\\\x00-\x1f]/) { |char| format("\\u%04x", char.ord) }}\""
    end

    def self.utf8(text)
      text.to_s.dup.force_encoding("UTF-8").scrub
    end
  end
end
