require_relative "json"

module Countercheck
  # A fault in an observer must never reach the runner.
  def self.quietly
    yield
  rescue StandardError
    nil
  end

  # One start of a runner.
  class Observation
    # This only bounds the file. The engine masks a message, and then cuts it shorter.
    MESSAGE_LIMIT = 2048

    # Nil if another runner has this process. A runner that a test starts is then not observed.
    def self.claim(runner)
      reports = ENV.delete("COUNTERCHECK_REPORTS") or return
      WATCH.disable
      Countercheck.quietly do
        # The file stays open, because tests may fake the file system.
        settings = Json.parse(Json.utf8(File.binread("#{reports}/settings.json")))
        name = "#{(Time.now.to_f * 1000).to_i}-#{Process.pid}.jsonl"
        new(runner, settings, File.open("#{reports}/#{name}", "ab"))
      end
    end

    def initialize(runner, settings, file)
      @runner = runner
      @settings = settings
      @root = "#{settings["root"]}/"
      @folder = Dir.pwd
      @file = file
      @file.sync = true
      @pid = Process.pid
      @tests = 0
      @has_failure = @has_ended = false
      write(event: "start", runner: runner)
    end

    def test(file, titles, outcome, error = nil)
      @tests += 1
      @has_failure ||= outcome == "failed"
      write({ event: "test", outcome: outcome }.merge(describe(file, titles, error)))
    end

    def error(file, error)
      @has_failure = true
      write({ event: "error" }.merge(describe(file, [], error)))
    end

    # Returns whether the runner is to exit 0, whatever it found.
    def finish(stopped_early)
      write(event: "end", tests: @tests, stoppedEarly: stopped_early)
      @has_ended = true
      @has_failure ? @settings["keepGoing"] && !stopped_early : narrows? && @tests.zero?
    end

    def ignores_bail?
      @settings["keepGoing"] || !@settings["select"].nil?
    end

    # Under SimpleCov all tests run, because its thresholds would fail a part of them.
    def narrows?
      !@settings["select"].nil? && !defined?(::SimpleCov)
    end

    def selects?(file, titles)
      select = @settings["select"]
      id = describe(file, titles, nil)[:id]
      return false unless select["runners"].include?(@runner)

      select["words"].any? { |word| id.include?(word) } ||
        select["tests"].any? { |wanted| wanted.start_with?(id) } ||
        (select["wholeFiles"] && select["files"].include?(relative(file)))
    end

    private

    def relative(file)
      path = file && Json.utf8(File.expand_path(file, @folder))
      path[@root.size..-1] if path&.start_with?(@root)
    end

    def describe(file, titles, error)
      file = relative(file)
      # Ruby prints an object with its address, which differs from run to run.
      id = [*file, *titles].map { |part| Json.utf8(part) }.join(" > ").gsub(/:0x\h{8,}/, "")
      frames = file && Countercheck.quietly { Json.utf8(error.backtrace.join("\n")) }
      line = frames && frames[/#{Regexp.escape(file)}:(\d+)/, 1]
      message = error && Countercheck.quietly { Json.utf8(error.message).strip[0, MESSAGE_LIMIT] }
      { id: id.empty? ? @runner : id, file: file, line: line&.to_i, message: message }
    end

    # A process that a test forks has this file too.
    def write(event)
      Countercheck.quietly { @file.write(Json.line(event)) } if Process.pid == @pid && !@has_ended
    end
  end
end
