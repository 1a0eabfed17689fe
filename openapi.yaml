openapi: 3.1.0
info:
  title: nimcat
  description: |
    Judges positions of Nim and its relatives, and hosts Circle the Cat.

    - A body is JSON whatever its `Content-Type`, except on the `/judge` and `/batch` routes. An empty body is `{}`, and `null` in an optional field means absent.
    - Text is UTF-8, or UTF-16 when a byte-order mark says so.
    - An unknown or repeated field or query parameter is refused, and the error names it.
    - A value that names a choice, such as `catcher`, may be in any letter case. Indices start at 0.
    - A whole number is a JSON integer or a string of digits. `5.0` and `1e9` are accepted below 2^53, and nothing is ever rounded. JavaScript rounds what it reads above 2^53, so ask for `?numbers=string` there.
    - Every error in a well-formed HTTP request is `application/problem+json` (RFC 9457), with a stable `code`. A refused request changes nothing, except that `store_unavailable` can follow a change that was stored.
    - Every reply has an `X-Request-Id`, which is also in the server's log.
  license:
    name: MIT
    identifier: MIT
  version: 0.1.0
paths:
  /nim/classic:
    post:
      tags:
      - Nim
      summary: Classic Nim
      description: Take any number of stones from one heap. Whoever takes the last stone wins.
      operationId: solve_classic
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Heaps'
            example:
              heaps:
              - 3
              - 4
              - 5
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClassicVerdict'
              example:
                best_move:
                  heap: 0
                  take: 2
                complete: true
                explanation: '3 xor 4 xor 5 = 2. It is not 0, so the player to move wins: take 2 from heap 0. That leaves 3 xor 2 = 1 in the heap, which makes the xor 0.'
                game: classic
                nim_sum: 2
                terminal: false
                verdict: first
                winner: first
                winning_moves:
                - heap: 0
                  take: 2
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/classic/batch:
    post:
      tags:
      - Nim
      summary: 'Classic Nim: many positions'
      description: 'Each line holds one position, in the JSON that `/nim/classic` takes, up to 32 MiB in all. For each line that is not blank, the reply has one line: the verdict, or a problem whose `line` is the number of the input line. The query, with any budget, applies to each line separately.'
      operationId: batch_classic
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              {"heaps":[3,4,5]}
              {"heaps":[1,4,5]}
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              {"heaps":[3,4,5]}
              {"heaps":[1,4,5]}
        required: true
      responses:
        '200':
          description: One line of JSON for each position.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"game":"classic","winner":"first","verdict":"first","terminal":false,"nim_sum":2,"best_move":{"heap":0,"take":2},"winning_moves":[{"heap":0,"take":2}],"complete":true,"explanation":"3 xor 4 xor 5 = 2. It is not 0, so the player to move wins: take 2 from heap 0. That leaves 3 xor 2 = 1 in the heap, which makes the xor 0."}
                {"game":"classic","winner":"second","verdict":"second","terminal":false,"nim_sum":0,"best_move":{"heap":2,"take":1},"winning_moves":[],"complete":true,"explanation":"1 xor 4 xor 5 = 0. It is 0, so the player to move loses: every move changes exactly one term of the xor, and the other player can always bring it back to 0."}
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/classic/judge:
    post:
      tags:
      - Nim
      summary: 'Classic Nim: judge a file'
      description: Answers an input file of CSES 1730 with the expected output, byte for byte. By default the file is a count of cases, then for each case n, then n counts. Any white space separates numbers. The file is read as a stream, up to 512 MiB and 1,000,000 cases. With curl use `--data-binary @file`, because `-d` strips line ends. A file of up to 32 MiB may also come as one JSON string, as some generated clients send it.
      operationId: judge_classic
      parameters:
      - name: per_case
        in: query
        description: Each case is this many heaps, with no size before them.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 1000000
          minimum: 1
      - name: counted
        in: query
        description: With `false`, the file does not start with a count of cases. It must then have a line end.
        required: false
        schema:
          type:
          - boolean
          - 'null'
      - name: until_zero
        in: query
        description: |-
          The file has no count of cases. It ends with a case whose size is 0 or, where cases give no size, whose numbers
          are all 0.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: words
        in: query
        description: |-
          What to print if the player to move wins, then a comma, and what to print otherwise, as in `Yes,No`. The lines
          then have no prefix, unless `prefix` gives one.
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: prefix
        in: query
        description: What each line starts with. The default is that of the game's contest problem.
        required: false
        schema:
          oneOf:
          - type: string
            description: 'What each line starts with: `Case 1: ` for `case`, `Case #1: ` for `case-hash`, and nothing for `none`.'
            enum:
            - case
            - case-hash
            - none
          - type: 'null'
      - name: explain
        in: query
        description: |-
          Makes each line JSON, with the `case`'s number, the `line` on which it starts, its `position` as a request body,
          the `answer` without its prefix, the `best_move` and the `explanation`.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              2
              3
              3 4 5
              2
              7 7
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              2
              3
              3 4 5
              2
              7 7
        required: true
      responses:
        '200':
          description: One line for each case.
          content:
            text/plain:
              schema:
                type: string
              example: |
                first
                second
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"case":1,"line":2,"position":{"heaps":[3,4,5]},"answer":"first","best_move":{"heap":0,"take":2},"explanation":"3 xor 4 xor 5 = 2. It is not 0, so the player to move wins: take 2 from heap 0. That leaves 3 xor 2 = 1 in the heap, which makes the xor 0."}
                {"case":2,"line":4,"position":{"heaps":[7,7]},"answer":"second","best_move":{"heap":0,"take":1},"explanation":"7 xor 7 = 0. It is 0, so the player to move loses: every move changes exactly one term of the xor, and the other player can always bring it back to 0."}
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/misere:
    post:
      tags:
      - Nim
      summary: Misère Nim
      description: Take any number of stones from one heap. Whoever takes the last stone loses.
      operationId: solve_misere
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Heaps'
            example:
              heaps:
              - 1
              - 1
              - 0
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MisereVerdict'
              example:
                best_move:
                  heap: 0
                  take: 1
                complete: true
                explanation: 'No heap holds more than one stone, so each turn takes one. With 2 single stones, an even number, the other player takes the last and loses: take 1 from heap 0.'
                game: misere
                nim_sum: 0
                terminal: false
                verdict: Alice
                winner: first
                winning_moves:
                - heap: 0
                  take: 1
                - heap: 1
                  take: 1
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/misere/batch:
    post:
      tags:
      - Nim
      summary: 'Misère Nim: many positions'
      description: 'Each line holds one position, in the JSON that `/nim/misere` takes, up to 32 MiB in all. For each line that is not blank, the reply has one line: the verdict, or a problem whose `line` is the number of the input line. The query, with any budget, applies to each line separately.'
      operationId: batch_misere
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              {"heaps":[1,1,0]}
              {"heaps":[0,1,0]}
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              {"heaps":[1,1,0]}
              {"heaps":[0,1,0]}
        required: true
      responses:
        '200':
          description: One line of JSON for each position.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"game":"misere","winner":"first","verdict":"Alice","terminal":false,"nim_sum":0,"best_move":{"heap":0,"take":1},"winning_moves":[{"heap":0,"take":1},{"heap":1,"take":1}],"complete":true,"explanation":"No heap holds more than one stone, so each turn takes one. With 2 single stones, an even number, the other player takes the last and loses: take 1 from heap 0."}
                {"game":"misere","winner":"second","verdict":"Bob","terminal":false,"nim_sum":1,"best_move":{"heap":1,"take":1},"winning_moves":[],"complete":true,"explanation":"No heap holds more than one stone, so each turn takes one. With 1 single stone, an odd number, the player to move takes the last and loses."}
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/misere/judge:
    post:
      tags:
      - Nim
      summary: 'Misère Nim: judge a file'
      description: Answers an input file of LightOJ 1253 with the expected output, byte for byte. By default the file is a count of cases, then for each case n, then n counts. Any white space separates numbers. The file is read as a stream, up to 512 MiB and 1,000,000 cases. With curl use `--data-binary @file`, because `-d` strips line ends. A file of up to 32 MiB may also come as one JSON string, as some generated clients send it.
      operationId: judge_misere
      parameters:
      - name: per_case
        in: query
        description: Each case is this many heaps, with no size before them.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 1000000
          minimum: 1
      - name: counted
        in: query
        description: With `false`, the file does not start with a count of cases. It must then have a line end.
        required: false
        schema:
          type:
          - boolean
          - 'null'
      - name: until_zero
        in: query
        description: |-
          The file has no count of cases. It ends with a case whose size is 0 or, where cases give no size, whose numbers
          are all 0.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: words
        in: query
        description: |-
          What to print if the player to move wins, then a comma, and what to print otherwise, as in `Yes,No`. The lines
          then have no prefix, unless `prefix` gives one.
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: prefix
        in: query
        description: What each line starts with. The default is that of the game's contest problem.
        required: false
        schema:
          oneOf:
          - type: string
            description: 'What each line starts with: `Case 1: ` for `case`, `Case #1: ` for `case-hash`, and nothing for `none`.'
            enum:
            - case
            - case-hash
            - none
          - type: 'null'
      - name: explain
        in: query
        description: |-
          Makes each line JSON, with the `case`'s number, the `line` on which it starts, its `position` as a request body,
          the `answer` without its prefix, the `best_move` and the `explanation`.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              2
              3
              1 1 0
              2
              6 6
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              2
              3
              1 1 0
              2
              6 6
        required: true
      responses:
        '200':
          description: One line for each case.
          content:
            text/plain:
              schema:
                type: string
              example: |
                Case 1: Alice
                Case 2: Bob
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"case":1,"line":2,"position":{"heaps":[1,1,0]},"answer":"Alice","best_move":{"heap":0,"take":1},"explanation":"No heap holds more than one stone, so each turn takes one. With 2 single stones, an even number, the other player takes the last and loses: take 1 from heap 0."}
                {"case":2,"line":4,"position":{"heaps":[6,6]},"answer":"Bob","best_move":{"heap":0,"take":1},"explanation":"Two heaps or more hold several stones, so the xor decides, as in classic Nim. 6 xor 6 = 0. It is 0, so the player to move loses: the other player brings it back to 0 after every move until only one heap holds several stones, and then leaves an odd number of single stones."}
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/matrix:
    post:
      tags:
      - Nim
      summary: Matrix Nim
      description: Choose a row and take any stones from any of its cells, at least one. Whoever takes the last stone wins.
      operationId: solve_matrix
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Rows'
            example:
              rows:
              - - 2
                - 3
                - 8
              - - 5
                - 2
                - 7
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatrixVerdict'
              example:
                best_move:
                  cells:
                  - col: 2
                    take: 1
                  row: 1
                  take: 1
                complete: true
                explanation: 'Each row acts as one Nim heap, the size of its total. 13 xor 14 = 3. It is not 0, so the player to move wins: take 1 from row 1. That leaves 14 xor 3 = 13 in the row, which makes the xor 0.'
                game: matrix
                nim_sum: 3
                terminal: false
                verdict: Alice
                winner: first
                winning_moves:
                - cells:
                  - col: 2
                    take: 1
                  row: 1
                  take: 1
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/matrix/batch:
    post:
      tags:
      - Nim
      summary: 'Matrix Nim: many positions'
      description: 'Each line holds one position, in the JSON that `/nim/matrix` takes, up to 32 MiB in all. For each line that is not blank, the reply has one line: the verdict, or a problem whose `line` is the number of the input line. The query, with any budget, applies to each line separately.'
      operationId: batch_matrix
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              {"rows":[[2,3,8],[5,2,7]]}
              {"rows":[[2,3,8],[5,2,6]]}
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              {"rows":[[2,3,8],[5,2,7]]}
              {"rows":[[2,3,8],[5,2,6]]}
        required: true
      responses:
        '200':
          description: One line of JSON for each position.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"game":"matrix","winner":"first","verdict":"Alice","terminal":false,"nim_sum":3,"best_move":{"row":1,"take":1,"cells":[{"col":2,"take":1}]},"winning_moves":[{"row":1,"take":1,"cells":[{"col":2,"take":1}]}],"complete":true,"explanation":"Each row acts as one Nim heap, the size of its total. 13 xor 14 = 3. It is not 0, so the player to move wins: take 1 from row 1. That leaves 14 xor 3 = 13 in the row, which makes the xor 0."}
                {"game":"matrix","winner":"second","verdict":"Bob","terminal":false,"nim_sum":0,"best_move":{"row":0,"take":1,"cells":[{"col":2,"take":1}]},"winning_moves":[],"complete":true,"explanation":"Each row acts as one Nim heap, the size of its total. 13 xor 13 = 0. It is 0, so the player to move loses: every move changes exactly one term of the xor, and the other player can always bring it back to 0."}
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/matrix/judge:
    post:
      tags:
      - Nim
      summary: 'Matrix Nim: judge a file'
      description: Answers an input file of LightOJ 1247 with the expected output, byte for byte. By default the file is a count of cases, then for each case the numbers of rows and of columns, then the cells. Any white space separates numbers. The file is read as a stream, up to 512 MiB and 1,000,000 cases. With curl use `--data-binary @file`, because `-d` strips line ends. A file of up to 32 MiB may also come as one JSON string, as some generated clients send it.
      operationId: judge_matrix
      parameters:
      - name: counted
        in: query
        description: With `false`, the file does not start with a count of cases. It must then have a line end.
        required: false
        schema:
          type:
          - boolean
          - 'null'
      - name: until_zero
        in: query
        description: |-
          The file has no count of cases. It ends with a case whose size is 0 or, where cases give no size, whose numbers
          are all 0.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: words
        in: query
        description: |-
          What to print if the player to move wins, then a comma, and what to print otherwise, as in `Yes,No`. The lines
          then have no prefix, unless `prefix` gives one.
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: prefix
        in: query
        description: What each line starts with. The default is that of the game's contest problem.
        required: false
        schema:
          oneOf:
          - type: string
            description: 'What each line starts with: `Case 1: ` for `case`, `Case #1: ` for `case-hash`, and nothing for `none`.'
            enum:
            - case
            - case-hash
            - none
          - type: 'null'
      - name: explain
        in: query
        description: |-
          Makes each line JSON, with the `case`'s number, the `line` on which it starts, its `position` as a request body,
          the `answer` without its prefix, the `best_move` and the `explanation`.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              2
              1 3
              4 0 9
              2 2
              1 6
              3 4
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              2
              1 3
              4 0 9
              2 2
              1 6
              3 4
        required: true
      responses:
        '200':
          description: One line for each case.
          content:
            text/plain:
              schema:
                type: string
              example: |
                Case 1: Alice
                Case 2: Bob
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"case":1,"line":2,"position":{"rows":[[4,0,9]]},"answer":"Alice","best_move":{"row":0,"take":13,"cells":[{"col":0,"take":4},{"col":2,"take":9}]},"explanation":"Each row acts as one Nim heap, the size of its total. The xor of 13 alone is 13. It is not 0, so the player to move wins: take 13 from row 0. That leaves 13 xor 13 = 0 in the row, which makes the xor 0."}
                {"case":2,"line":4,"position":{"rows":[[1,6],[3,4]]},"answer":"Bob","best_move":{"row":0,"take":1,"cells":[{"col":1,"take":1}]},"explanation":"Each row acts as one Nim heap, the size of its total. 7 xor 7 = 0. It is 0, so the player to move loses: every move changes exactly one term of the xor, and the other player can always bring it back to 0."}
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/calendar:
    post:
      tags:
      - Nim
      summary: The calendar game
      description: Push any number of stones from one cell to the next cell right or down. Whoever cannot move loses.
      operationId: solve_calendar
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Rows'
            example:
              rows:
              - - 1
                - 1
              - - 1
                - 1
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalendarVerdict'
              example:
                best_move:
                  count: 1
                  from:
                    col: 0
                    row: 0
                  to:
                    col: 1
                    row: 0
                complete: true
                explanation: 'Only cells an odd number of steps from the bottom right corner count, because stones pushed into one can be pushed straight out again. 1 xor 1 = 0. It is 0, so the player to move loses: every move changes exactly one term of the xor, and the other player can always bring it back to 0.'
                game: calendar
                nim_sum: 0
                terminal: false
                verdict: lose
                winner: second
                winning_moves: []
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/calendar/batch:
    post:
      tags:
      - Nim
      summary: 'The calendar game: many positions'
      description: 'Each line holds one position, in the JSON that `/nim/calendar` takes, up to 32 MiB in all. For each line that is not blank, the reply has one line: the verdict, or a problem whose `line` is the number of the input line. The query, with any budget, applies to each line separately.'
      operationId: batch_calendar
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              {"rows":[[1,1],[1,1]]}
              {"rows":[[0,2],[1,1]]}
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              {"rows":[[1,1],[1,1]]}
              {"rows":[[0,2],[1,1]]}
        required: true
      responses:
        '200':
          description: One line of JSON for each position.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"game":"calendar","winner":"second","verdict":"lose","terminal":false,"nim_sum":0,"best_move":{"from":{"row":0,"col":0},"to":{"row":0,"col":1},"count":1},"winning_moves":[],"complete":true,"explanation":"Only cells an odd number of steps from the bottom right corner count, because stones pushed into one can be pushed straight out again. 1 xor 1 = 0. It is 0, so the player to move loses: every move changes exactly one term of the xor, and the other player can always bring it back to 0."}
                {"game":"calendar","winner":"first","verdict":"win","terminal":false,"nim_sum":3,"best_move":{"from":{"row":0,"col":1},"to":{"row":1,"col":1},"count":1},"winning_moves":[{"from":{"row":0,"col":1},"to":{"row":1,"col":1},"count":1}],"complete":true,"explanation":"Only cells an odd number of steps from the bottom right corner count, because stones pushed into one can be pushed straight out again. 2 xor 1 = 3. It is not 0, so the player to move wins: push 1 from (0, 1) to (1, 1). That leaves 2 xor 3 = 1 at (0, 1), which makes the xor 0."}
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/calendar/judge:
    post:
      tags:
      - Nim
      summary: 'The calendar game: judge a file'
      description: Answers an input file of LightOJ 1393 with the expected output, byte for byte. By default the file is a count of cases, then for each case the numbers of rows and of columns, then the cells. Any white space separates numbers. The file is read as a stream, up to 512 MiB and 1,000,000 cases. With curl use `--data-binary @file`, because `-d` strips line ends. A file of up to 32 MiB may also come as one JSON string, as some generated clients send it.
      operationId: judge_calendar
      parameters:
      - name: counted
        in: query
        description: With `false`, the file does not start with a count of cases. It must then have a line end.
        required: false
        schema:
          type:
          - boolean
          - 'null'
      - name: until_zero
        in: query
        description: |-
          The file has no count of cases. It ends with a case whose size is 0 or, where cases give no size, whose numbers
          are all 0.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: words
        in: query
        description: |-
          What to print if the player to move wins, then a comma, and what to print otherwise, as in `Yes,No`. The lines
          then have no prefix, unless `prefix` gives one.
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: prefix
        in: query
        description: What each line starts with. The default is that of the game's contest problem.
        required: false
        schema:
          oneOf:
          - type: string
            description: 'What each line starts with: `Case 1: ` for `case`, `Case #1: ` for `case-hash`, and nothing for `none`.'
            enum:
            - case
            - case-hash
            - none
          - type: 'null'
      - name: explain
        in: query
        description: |-
          Makes each line JSON, with the `case`'s number, the `line` on which it starts, its `position` as a request body,
          the `answer` without its prefix, the `best_move` and the `explanation`.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              2
              2 2
              0 3
              1 9
              1 3
              5 0 2
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              2
              2 2
              0 3
              1 9
              1 3
              5 0 2
        required: true
      responses:
        '200':
          description: One line for each case.
          content:
            text/plain:
              schema:
                type: string
              example: |
                Case 1: win
                Case 2: lose
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"case":1,"line":2,"position":{"rows":[[0,3],[1,9]]},"answer":"win","best_move":{"from":{"row":0,"col":1},"to":{"row":1,"col":1},"count":2},"explanation":"Only cells an odd number of steps from the bottom right corner count, because stones pushed into one can be pushed straight out again. 3 xor 1 = 2. It is not 0, so the player to move wins: push 2 from (0, 1) to (1, 1). That leaves 3 xor 2 = 1 at (0, 1), which makes the xor 0."}
                {"case":2,"line":5,"position":{"rows":[[5,0,2]]},"answer":"lose","best_move":{"from":{"row":0,"col":0},"to":{"row":0,"col":1},"count":1},"explanation":"Only cells an odd number of steps from the bottom right corner count, because stones pushed into one can be pushed straight out again. The xor of 0 alone is 0. It is 0, so the player to move loses: every move changes exactly one term of the xor, and the other player can always bring it back to 0."}
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/staircase:
    post:
      tags:
      - Nim
      summary: Staircase Nim
      description: Push any number of stones from one step to the step below. Step 0 is the floor. Whoever cannot move loses.
      operationId: solve_staircase
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Steps'
            example:
              steps:
              - 0
              - 2
              - 1
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StaircaseVerdict'
              example:
                best_move:
                  count: 2
                  from: 1
                  to: 0
                complete: true
                explanation: 'Only the odd steps (1, 3, 5 and so on) count, because stones pushed onto one can be pushed straight off again. The xor of 2 alone is 2. It is not 0, so the player to move wins: push 2 from step 1 to step 0. That leaves 2 xor 2 = 0 on step 1, which makes the xor 0.'
                game: staircase
                nim_sum: 2
                terminal: false
                verdict: first
                winner: first
                winning_moves:
                - count: 2
                  from: 1
                  to: 0
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/staircase/batch:
    post:
      tags:
      - Nim
      summary: 'Staircase Nim: many positions'
      description: 'Each line holds one position, in the JSON that `/nim/staircase` takes, up to 32 MiB in all. For each line that is not blank, the reply has one line: the verdict, or a problem whose `line` is the number of the input line. The query, with any budget, applies to each line separately.'
      operationId: batch_staircase
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              {"steps":[0,2,1]}
              {"steps":[2,0,1]}
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              {"steps":[0,2,1]}
              {"steps":[2,0,1]}
        required: true
      responses:
        '200':
          description: One line of JSON for each position.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"game":"staircase","winner":"first","verdict":"first","terminal":false,"nim_sum":2,"best_move":{"from":1,"to":0,"count":2},"winning_moves":[{"from":1,"to":0,"count":2}],"complete":true,"explanation":"Only the odd steps (1, 3, 5 and so on) count, because stones pushed onto one can be pushed straight off again. The xor of 2 alone is 2. It is not 0, so the player to move wins: push 2 from step 1 to step 0. That leaves 2 xor 2 = 0 on step 1, which makes the xor 0."}
                {"game":"staircase","winner":"second","verdict":"second","terminal":false,"nim_sum":0,"best_move":{"from":2,"to":1,"count":1},"winning_moves":[],"complete":true,"explanation":"Only the odd steps (1, 3, 5 and so on) count, because stones pushed onto one can be pushed straight off again. The xor of 0 alone is 0. It is 0, so the player to move loses: every move changes exactly one term of the xor, and the other player can always bring it back to 0."}
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/staircase/judge:
    post:
      tags:
      - Nim
      summary: 'Staircase Nim: judge a file'
      description: Answers an input file of CSES 1099 with the expected output, byte for byte. By default the file is a count of cases, then for each case n, then n counts. Any white space separates numbers. The file is read as a stream, up to 512 MiB and 1,000,000 cases. With curl use `--data-binary @file`, because `-d` strips line ends. A file of up to 32 MiB may also come as one JSON string, as some generated clients send it.
      operationId: judge_staircase
      parameters:
      - name: per_case
        in: query
        description: Each case is this many heaps, with no size before them.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 1000000
          minimum: 1
      - name: counted
        in: query
        description: With `false`, the file does not start with a count of cases. It must then have a line end.
        required: false
        schema:
          type:
          - boolean
          - 'null'
      - name: until_zero
        in: query
        description: |-
          The file has no count of cases. It ends with a case whose size is 0 or, where cases give no size, whose numbers
          are all 0.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: words
        in: query
        description: |-
          What to print if the player to move wins, then a comma, and what to print otherwise, as in `Yes,No`. The lines
          then have no prefix, unless `prefix` gives one.
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: prefix
        in: query
        description: What each line starts with. The default is that of the game's contest problem.
        required: false
        schema:
          oneOf:
          - type: string
            description: 'What each line starts with: `Case 1: ` for `case`, `Case #1: ` for `case-hash`, and nothing for `none`.'
            enum:
            - case
            - case-hash
            - none
          - type: 'null'
      - name: explain
        in: query
        description: |-
          Makes each line JSON, with the `case`'s number, the `line` on which it starts, its `position` as a request body,
          the `answer` without its prefix, the `best_move` and the `explanation`.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              2
              2
              0 5
              4
              9 3 1 3
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              2
              2
              0 5
              4
              9 3 1 3
        required: true
      responses:
        '200':
          description: One line for each case.
          content:
            text/plain:
              schema:
                type: string
              example: |
                first
                second
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"case":1,"line":2,"position":{"steps":[0,5]},"answer":"first","best_move":{"from":1,"to":0,"count":5},"explanation":"Only the odd steps (1, 3, 5 and so on) count, because stones pushed onto one can be pushed straight off again. The xor of 5 alone is 5. It is not 0, so the player to move wins: push 5 from step 1 to step 0. That leaves 5 xor 5 = 0 on step 1, which makes the xor 0."}
                {"case":2,"line":4,"position":{"steps":[9,3,1,3]},"answer":"second","best_move":{"from":1,"to":0,"count":1},"explanation":"Only the odd steps (1, 3, 5 and so on) count, because stones pushed onto one can be pushed straight off again. 3 xor 3 = 0. It is 0, so the player to move loses: every move changes exactly one term of the xor, and the other player can always bring it back to 0."}
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/wythoff:
    post:
      tags:
      - Nim
      summary: Wythoff's game
      description: Take any number of stones from one of two heaps, or the same number from both. Whoever takes the last stone wins.
      operationId: solve_wythoff
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TwoHeaps'
            example:
              heaps:
              - 5
              - 7
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WythoffVerdict'
              example:
                best_move:
                  take:
                  - 1
                  - 0
                complete: true
                explanation: 'A position is lost exactly when its smaller heap is the difference times the golden ratio, rounded down. Here the difference is 2, which gives 3. But the smaller heap is 5, so the player to move wins: take 1 from heap 0. That leaves 4 and 7, the lost pair that differs by 3.'
                game: wythoff
                nim_sum: null
                terminal: false
                verdict: first
                winner: first
                winning_moves:
                - take:
                  - 1
                  - 0
                - take:
                  - 0
                  - 4
                - take:
                  - 2
                  - 2
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/wythoff/batch:
    post:
      tags:
      - Nim
      summary: 'Wythoff''s game: many positions'
      description: 'Each line holds one position, in the JSON that `/nim/wythoff` takes, up to 32 MiB in all. For each line that is not blank, the reply has one line: the verdict, or a problem whose `line` is the number of the input line. The query, with any budget, applies to each line separately.'
      operationId: batch_wythoff
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              {"heaps":[5,7]}
              {"heaps":[4,7]}
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              {"heaps":[5,7]}
              {"heaps":[4,7]}
        required: true
      responses:
        '200':
          description: One line of JSON for each position.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"game":"wythoff","winner":"first","verdict":"first","terminal":false,"nim_sum":null,"best_move":{"take":[1,0]},"winning_moves":[{"take":[1,0]},{"take":[0,4]},{"take":[2,2]}],"complete":true,"explanation":"A position is lost exactly when its smaller heap is the difference times the golden ratio, rounded down. Here the difference is 2, which gives 3. But the smaller heap is 5, so the player to move wins: take 1 from heap 0. That leaves 4 and 7, the lost pair that differs by 3."}
                {"game":"wythoff","winner":"second","verdict":"second","terminal":false,"nim_sum":null,"best_move":{"take":[0,1]},"winning_moves":[],"complete":true,"explanation":"A position is lost exactly when its smaller heap is the difference times the golden ratio, rounded down. Here the difference is 3, which gives 4. That is the smaller heap, so the player to move loses: no move leads from one such pair to another."}
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/wythoff/judge:
    post:
      tags:
      - Nim
      summary: 'Wythoff''s game: judge a file'
      description: Answers an input file of Wythoff's game with the expected output, byte for byte. By default the file is a count of cases, then for each case 2 heaps. Any white space separates numbers. The file is read as a stream, up to 512 MiB and 1,000,000 cases. With curl use `--data-binary @file`, because `-d` strips line ends. A file of up to 32 MiB may also come as one JSON string, as some generated clients send it.
      operationId: judge_wythoff
      parameters:
      - name: counted
        in: query
        description: With `false`, the file does not start with a count of cases. It must then have a line end.
        required: false
        schema:
          type:
          - boolean
          - 'null'
      - name: until_zero
        in: query
        description: |-
          The file has no count of cases. It ends with a case whose size is 0 or, where cases give no size, whose numbers
          are all 0.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: words
        in: query
        description: |-
          What to print if the player to move wins, then a comma, and what to print otherwise, as in `Yes,No`. The lines
          then have no prefix, unless `prefix` gives one.
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: prefix
        in: query
        description: What each line starts with. The default is that of the game's contest problem.
        required: false
        schema:
          oneOf:
          - type: string
            description: 'What each line starts with: `Case 1: ` for `case`, `Case #1: ` for `case-hash`, and nothing for `none`.'
            enum:
            - case
            - case-hash
            - none
          - type: 'null'
      - name: explain
        in: query
        description: |-
          Makes each line JSON, with the `case`'s number, the `line` on which it starts, its `position` as a request body,
          the `answer` without its prefix, the `best_move` and the `explanation`.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              2
              5 7
              3 5
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              2
              5 7
              3 5
        required: true
      responses:
        '200':
          description: One line for each case.
          content:
            text/plain:
              schema:
                type: string
              example: |
                first
                second
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"case":1,"line":2,"position":{"heaps":[5,7]},"answer":"first","best_move":{"take":[1,0]},"explanation":"A position is lost exactly when its smaller heap is the difference times the golden ratio, rounded down. Here the difference is 2, which gives 3. But the smaller heap is 5, so the player to move wins: take 1 from heap 0. That leaves 4 and 7, the lost pair that differs by 3."}
                {"case":2,"line":3,"position":{"heaps":[3,5]},"answer":"second","best_move":{"take":[0,1]},"explanation":"A position is lost exactly when its smaller heap is the difference times the golden ratio, rounded down. Here the difference is 2, which gives 3. That is the smaller heap, so the player to move loses: no move leads from one such pair to another."}
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/moore:
    post:
      tags:
      - Nim
      summary: Moore's Nim
      description: Take any numbers of stones from up to `max_heaps` heaps at once. Whoever takes the last stone wins.
      operationId: solve_moore
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MooreHeaps'
            example:
              heaps:
              - 5
              - 8
              - 10
              max_heaps: 2
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MooreVerdict'
              example:
                best_move:
                  take:
                  - 0
                  - 3
                  - 5
                complete: true
                explanation: 'Write the heaps in binary, and count the 1s at each place value. A position is lost exactly when every count is a multiple of 3. Here the counts are 2 at place 8, 1 at place 4, 1 at place 2, 1 at place 1. At place 8 the count is 2, so the player to move wins: take 3 from heap 1 and 5 from heap 2. That makes every count a multiple of 3.'
                game: moore
                nim_sum: null
                terminal: false
                verdict: first
                winner: first
                winning_moves:
                - take:
                  - 0
                  - 3
                  - 5
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/moore/batch:
    post:
      tags:
      - Nim
      summary: 'Moore''s Nim: many positions'
      description: 'Each line holds one position, in the JSON that `/nim/moore` takes, up to 32 MiB in all. For each line that is not blank, the reply has one line: the verdict, or a problem whose `line` is the number of the input line. The query, with any budget, applies to each line separately.'
      operationId: batch_moore
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              {"heaps":[5,8,10],"max_heaps":2}
              {"heaps":[5,5,5],"max_heaps":2}
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              {"heaps":[5,8,10],"max_heaps":2}
              {"heaps":[5,5,5],"max_heaps":2}
        required: true
      responses:
        '200':
          description: One line of JSON for each position.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"game":"moore","winner":"first","verdict":"first","terminal":false,"nim_sum":null,"best_move":{"take":[0,3,5]},"winning_moves":[{"take":[0,3,5]}],"complete":true,"explanation":"Write the heaps in binary, and count the 1s at each place value. A position is lost exactly when every count is a multiple of 3. Here the counts are 2 at place 8, 1 at place 4, 1 at place 2, 1 at place 1. At place 8 the count is 2, so the player to move wins: take 3 from heap 1 and 5 from heap 2. That makes every count a multiple of 3."}
                {"game":"moore","winner":"second","verdict":"second","terminal":false,"nim_sum":null,"best_move":{"take":[1,0,0]},"winning_moves":[],"complete":true,"explanation":"Write the heaps in binary, and count the 1s at each place value. A position is lost exactly when every count is a multiple of 3. Here the counts are 3 at place 4, 3 at place 1. Each is a multiple of 3, so the player to move loses: at the highest digit that a move changes, the count falls by at least 1 and by less than 3."}
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/fibonacci:
    post:
      tags:
      - Nim
      summary: Fibonacci Nim
      description: Take stones from one heap, up to twice as many as were just taken. The first move may take any number but all. Whoever cannot move loses.
      operationId: solve_fibonacci
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FibonacciHeap'
            example:
              heap: 10
              max_take: 9
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FibonacciVerdict'
              example:
                best_move:
                  take: 2
                complete: true
                explanation: 'As a sum of Fibonacci numbers that are not neighbours, 10 = 8 + 2. The smallest term is within the limit of 9, so the player to move wins: take 2. The other player may then take 4 at most, which is short of the next term, 8.'
                game: fibonacci
                nim_sum: null
                terminal: false
                verdict: first
                winner: first
                winning_moves:
                - take: 2
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/fibonacci/batch:
    post:
      tags:
      - Nim
      summary: 'Fibonacci Nim: many positions'
      description: 'Each line holds one position, in the JSON that `/nim/fibonacci` takes, up to 32 MiB in all. For each line that is not blank, the reply has one line: the verdict, or a problem whose `line` is the number of the input line. The query, with any budget, applies to each line separately.'
      operationId: batch_fibonacci
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              {"heap":10,"max_take":9}
              {"heap":8,"max_take":4}
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              {"heap":10,"max_take":9}
              {"heap":8,"max_take":4}
        required: true
      responses:
        '200':
          description: One line of JSON for each position.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"game":"fibonacci","winner":"first","verdict":"first","terminal":false,"nim_sum":null,"best_move":{"take":2},"winning_moves":[{"take":2}],"complete":true,"explanation":"As a sum of Fibonacci numbers that are not neighbours, 10 = 8 + 2. The smallest term is within the limit of 9, so the player to move wins: take 2. The other player may then take 4 at most, which is short of the next term, 8."}
                {"game":"fibonacci","winner":"second","verdict":"second","terminal":false,"nim_sum":null,"best_move":{"take":1},"winning_moves":[],"complete":true,"explanation":"8 is itself a Fibonacci number. It is past the limit of 4, so the player to move loses: any smaller take leaves a smallest term that the other player may take."}
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/fibonacci/judge:
    post:
      tags:
      - Nim
      summary: 'Fibonacci Nim: judge a file'
      description: Answers an input file of Fibonacci Nim with the expected output, byte for byte. By default the file is a count of cases, then for each case 1 heap. Any white space separates numbers. The file is read as a stream, up to 512 MiB and 1,000,000 cases. With curl use `--data-binary @file`, because `-d` strips line ends. A file of up to 32 MiB may also come as one JSON string, as some generated clients send it.
      operationId: judge_fibonacci
      parameters:
      - name: counted
        in: query
        description: With `false`, the file does not start with a count of cases. It must then have a line end.
        required: false
        schema:
          type:
          - boolean
          - 'null'
      - name: until_zero
        in: query
        description: |-
          The file has no count of cases. It ends with a case whose size is 0 or, where cases give no size, whose numbers
          are all 0.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: words
        in: query
        description: |-
          What to print if the player to move wins, then a comma, and what to print otherwise, as in `Yes,No`. The lines
          then have no prefix, unless `prefix` gives one.
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: prefix
        in: query
        description: What each line starts with. The default is that of the game's contest problem.
        required: false
        schema:
          oneOf:
          - type: string
            description: 'What each line starts with: `Case 1: ` for `case`, `Case #1: ` for `case-hash`, and nothing for `none`.'
            enum:
            - case
            - case-hash
            - none
          - type: 'null'
      - name: explain
        in: query
        description: |-
          Makes each line JSON, with the `case`'s number, the `line` on which it starts, its `position` as a request body,
          the `answer` without its prefix, the `best_move` and the `explanation`.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              2
              20
              13
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              2
              20
              13
        required: true
      responses:
        '200':
          description: One line for each case.
          content:
            text/plain:
              schema:
                type: string
              example: |
                first
                second
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"case":1,"line":2,"position":{"heap":20},"answer":"first","best_move":{"take":2},"explanation":"As a sum of Fibonacci numbers that are not neighbours, 20 = 13 + 5 + 2. The smallest term is within the limit of 19, so the player to move wins: take 2. The other player may then take 4 at most, which is short of the next term, 5."}
                {"case":2,"line":3,"position":{"heap":13},"answer":"second","best_move":{"take":1},"explanation":"13 is itself a Fibonacci number. It is past the limit of 12, so the player to move loses: any smaller take leaves a smallest term that the other player may take."}
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/sum:
    post:
      tags:
      - Nim
      summary: Sum of heap games
      description: 'Move in one heap, by that heap''s rule: `nim`, `bash:3` (take 1 to 3), `subtraction:1,3,4`, `subtraction:2-200`, `subtraction:primes`, `fraction:3` (take up to a third), an octal code such as `0.137` or `4.0`, `half`, `lasker`, `kayles`, `dawson` or `grundy`. Whoever moves last wins, or loses if `misere` is true.'
      operationId: solve_sum
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RuledHeaps'
            example:
              heaps:
              - rule: kayles
                size: 10
              - rule: bash:3
                size: 7
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SumVerdict'
              example:
                best_move:
                  heap: 0
                  leave:
                  - 1
                  - 7
                complete: true
                explanation: 'Each heap plays like a Nim heap of its value, which is the least value that no move from it leaves. 2 xor 3 = 1. It is not 0, so the player to move wins: leave 1 and 7, of values 1 and 2, in place of heap 0. That leaves 2 xor 1 = 3 as the value there, which makes the xor 0.'
                game: sum
                nim_sum: 1
                terminal: false
                values:
                - 2
                - 3
                verdict: first
                winner: first
                winning_moves:
                - heap: 0
                  leave:
                  - 1
                  - 7
                - heap: 1
                  leave:
                  - 6
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/sum/batch:
    post:
      tags:
      - Nim
      summary: 'Sum of heap games: many positions'
      description: 'Each line holds one position, in the JSON that `/nim/sum` takes, up to 32 MiB in all. For each line that is not blank, the reply has one line: the verdict, or a problem whose `line` is the number of the input line. The query, with any budget, applies to each line separately.'
      operationId: batch_sum
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      - name: rule
        in: query
        description: The `rule` of each line that has none.
        required: false
        schema:
          oneOf:
          - type: string
            description: 'The rule of a heap: `nim`, `bash:3` (take 1 to 3), `subtraction:1,3,4`, `subtraction:2-200`, `subtraction:primes`, `fraction:3` (take up to a third), an octal code such as `0.137` or `4.0`, `half`, `lasker`, `kayles`, `dawson` or `grundy`. A subtraction set has up to 1000 entries. Each is a number or a range of up to 1000000 stones, or an endless set: `primes`, `squares`, `fibonacci` or `powers-of-K`, such as `powers-of-2`. A set that is one range alone may take up to 10^18. An octal code has up to 32 digits after the point.'
            examples:
            - kayles
            - bash:3
            - subtraction:1,3,4
            - '0.137'
          - type: 'null'
        example: bash:3
      - name: misere
        in: query
        description: The `misere` of each line that has none.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              {"heaps":[{"rule":"kayles","size":10},{"rule":"bash:3","size":7}]}
              {"heaps":[{"rule":"kayles","size":1},{"rule":"kayles","size":7},{"rule":"bash:3","size":7}]}
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              {"heaps":[{"rule":"kayles","size":10},{"rule":"bash:3","size":7}]}
              {"heaps":[{"rule":"kayles","size":1},{"rule":"kayles","size":7},{"rule":"bash:3","size":7}]}
        required: true
      responses:
        '200':
          description: One line of JSON for each position.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"game":"sum","winner":"first","verdict":"first","terminal":false,"nim_sum":1,"values":[2,3],"best_move":{"heap":0,"leave":[1,7]},"winning_moves":[{"heap":0,"leave":[1,7]},{"heap":1,"leave":[6]}],"complete":true,"explanation":"Each heap plays like a Nim heap of its value, which is the least value that no move from it leaves. 2 xor 3 = 1. It is not 0, so the player to move wins: leave 1 and 7, of values 1 and 2, in place of heap 0. That leaves 2 xor 1 = 3 as the value there, which makes the xor 0."}
                {"game":"sum","winner":"second","verdict":"second","terminal":false,"nim_sum":0,"values":[1,2,3],"best_move":{"heap":1,"leave":[6]},"winning_moves":[],"complete":true,"explanation":"Each heap plays like a Nim heap of its value, which is the least value that no move from it leaves. 1 xor 2 xor 3 = 0. It is 0, so the player to move loses: every move changes exactly one term of the xor, and the other player can always bring it back to 0."}
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/sum/judge:
    post:
      tags:
      - Nim
      summary: 'Sum of heap games: judge a file'
      description: Answers an input file of CSES 1098 with the expected output, byte for byte. By default the file is a count of cases, then for each case n, then n counts. Any white space separates numbers. The file is read as a stream, up to 512 MiB and 1,000,000 cases. With curl use `--data-binary @file`, because `-d` strips line ends. A file of up to 32 MiB may also come as one JSON string, as some generated clients send it.
      operationId: judge_sum
      parameters:
      - name: rule
        in: query
        description: The rule of every heap. A case has up to 1,000,000 heaps.
        required: true
        schema:
          type: string
          description: 'The rule of a heap: `nim`, `bash:3` (take 1 to 3), `subtraction:1,3,4`, `subtraction:2-200`, `subtraction:primes`, `fraction:3` (take up to a third), an octal code such as `0.137` or `4.0`, `half`, `lasker`, `kayles`, `dawson` or `grundy`. A subtraction set has up to 1000 entries. Each is a number or a range of up to 1000000 stones, or an endless set: `primes`, `squares`, `fibonacci` or `powers-of-K`, such as `powers-of-2`. A set that is one range alone may take up to 10^18. An octal code has up to 32 digits after the point.'
          examples:
          - kayles
          - bash:3
          - subtraction:1,3,4
          - '0.137'
        example: bash:3
      - name: misere
        in: query
        description: Whoever moves last loses.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      - name: per_case
        in: query
        description: Each case is this many heaps, with no size before them.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 1000000
          minimum: 1
      - name: counted
        in: query
        description: With `false`, the file does not start with a count of cases. It must then have a line end.
        required: false
        schema:
          type:
          - boolean
          - 'null'
      - name: until_zero
        in: query
        description: |-
          The file has no count of cases. It ends with a case whose size is 0 or, where cases give no size, whose numbers
          are all 0.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: words
        in: query
        description: |-
          What to print if the player to move wins, then a comma, and what to print otherwise, as in `Yes,No`. The lines
          then have no prefix, unless `prefix` gives one.
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: prefix
        in: query
        description: What each line starts with. The default is that of the game's contest problem.
        required: false
        schema:
          oneOf:
          - type: string
            description: 'What each line starts with: `Case 1: ` for `case`, `Case #1: ` for `case-hash`, and nothing for `none`.'
            enum:
            - case
            - case-hash
            - none
          - type: 'null'
      - name: explain
        in: query
        description: |-
          Makes each line JSON, with the `case`'s number, the `line` on which it starts, its `position` as a request body,
          the `answer` without its prefix, the `best_move` and the `explanation`.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              2
              3
              5 7 2
              2
              4 1
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              2
              3
              5 7 2
              2
              4 1
        required: true
      responses:
        '200':
          description: One line for each case.
          content:
            text/plain:
              schema:
                type: string
              example: |
                second
                first
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"case":1,"line":2,"position":{"rule":"bash:3","heaps":[5,7,2]},"answer":"second","best_move":{"heap":1,"leave":[6]},"explanation":"Each heap plays like a Nim heap of its value, which is the least value that no move from it leaves. 1 xor 3 xor 2 = 0. It is 0, so the player to move loses: every move changes exactly one term of the xor, and the other player can always bring it back to 0."}
                {"case":2,"line":4,"position":{"rule":"bash:3","heaps":[4,1]},"answer":"first","best_move":{"heap":0,"leave":[1]},"explanation":"Each heap plays like a Nim heap of its value, which is the least value that no move from it leaves. 0 xor 1 = 1. It is not 0, so the player to move wins: leave 1 in heap 0. That leaves 0 xor 1 = 1 as the value there, which makes the xor 0."}
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/euclid:
    post:
      tags:
      - Nim
      summary: Euclid's game
      description: Take a multiple of the smaller heap from the larger one. Whoever empties a heap wins.
      operationId: solve_euclid
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TwoHeaps'
            example:
              heaps:
              - 34
              - 12
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EuclidVerdict'
              example:
                best_move:
                  heap: 0
                  take: 24
                complete: true
                explanation: 'With heaps a > b, the player to move loses exactly when a × a < b × (a + b), which is when a is less than the golden ratio times b. Here 34 × 34 = 1156 and 12 × 46 = 552, so the player to move wins: take 24 from heap 0. That leaves 10 and 12, where 12 × 12 = 144 and 10 × 22 = 220.'
                game: euclid
                nim_sum: null
                terminal: false
                verdict: first
                winner: first
                winning_moves:
                - heap: 0
                  take: 24
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/euclid/batch:
    post:
      tags:
      - Nim
      summary: 'Euclid''s game: many positions'
      description: 'Each line holds one position, in the JSON that `/nim/euclid` takes, up to 32 MiB in all. For each line that is not blank, the reply has one line: the verdict, or a problem whose `line` is the number of the input line. The query, with any budget, applies to each line separately.'
      operationId: batch_euclid
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              {"heaps":[34,12]}
              {"heaps":[10,12]}
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              {"heaps":[34,12]}
              {"heaps":[10,12]}
        required: true
      responses:
        '200':
          description: One line of JSON for each position.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"game":"euclid","winner":"first","verdict":"first","terminal":false,"nim_sum":null,"best_move":{"heap":0,"take":24},"winning_moves":[{"heap":0,"take":24}],"complete":true,"explanation":"With heaps a > b, the player to move loses exactly when a × a < b × (a + b), which is when a is less than the golden ratio times b. Here 34 × 34 = 1156 and 12 × 46 = 552, so the player to move wins: take 24 from heap 0. That leaves 10 and 12, where 12 × 12 = 144 and 10 × 22 = 220."}
                {"game":"euclid","winner":"second","verdict":"second","terminal":false,"nim_sum":null,"best_move":{"heap":1,"take":10},"winning_moves":[],"complete":true,"explanation":"With heaps a > b, the player to move loses exactly when a × a < b × (a + b), which is when a is less than the golden ratio times b. Here 12 × 12 = 144 and 10 × 22 = 220, so the player to move loses. The only move leaves 2 and 10, which are further apart than that."}
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/euclid/judge:
    post:
      tags:
      - Nim
      summary: 'Euclid''s game: judge a file'
      description: Answers an input file of Euclid's game with the expected output, byte for byte. By default the file is a count of cases, then for each case 2 heaps. Any white space separates numbers. The file is read as a stream, up to 512 MiB and 1,000,000 cases. With curl use `--data-binary @file`, because `-d` strips line ends. A file of up to 32 MiB may also come as one JSON string, as some generated clients send it.
      operationId: judge_euclid
      parameters:
      - name: counted
        in: query
        description: With `false`, the file does not start with a count of cases. It must then have a line end.
        required: false
        schema:
          type:
          - boolean
          - 'null'
      - name: until_zero
        in: query
        description: |-
          The file has no count of cases. It ends with a case whose size is 0 or, where cases give no size, whose numbers
          are all 0.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: words
        in: query
        description: |-
          What to print if the player to move wins, then a comma, and what to print otherwise, as in `Yes,No`. The lines
          then have no prefix, unless `prefix` gives one.
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: prefix
        in: query
        description: What each line starts with. The default is that of the game's contest problem.
        required: false
        schema:
          oneOf:
          - type: string
            description: 'What each line starts with: `Case 1: ` for `case`, `Case #1: ` for `case-hash`, and nothing for `none`.'
            enum:
            - case
            - case-hash
            - none
          - type: 'null'
      - name: explain
        in: query
        description: |-
          Makes each line JSON, with the `case`'s number, the `line` on which it starts, its `position` as a request body,
          the `answer` without its prefix, the `best_move` and the `explanation`.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              2
              34 12
              15 24
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              2
              34 12
              15 24
        required: true
      responses:
        '200':
          description: One line for each case.
          content:
            text/plain:
              schema:
                type: string
              example: |
                first
                second
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"case":1,"line":2,"position":{"heaps":[34,12]},"answer":"first","best_move":{"heap":0,"take":24},"explanation":"With heaps a > b, the player to move loses exactly when a × a < b × (a + b), which is when a is less than the golden ratio times b. Here 34 × 34 = 1156 and 12 × 46 = 552, so the player to move wins: take 24 from heap 0. That leaves 10 and 12, where 12 × 12 = 144 and 10 × 22 = 220."}
                {"case":2,"line":3,"position":{"heaps":[15,24]},"answer":"second","best_move":{"heap":1,"take":15},"explanation":"With heaps a > b, the player to move loses exactly when a × a < b × (a + b), which is when a is less than the golden ratio times b. Here 24 × 24 = 576 and 15 × 39 = 585, so the player to move loses. The only move leaves 9 and 15, which are further apart than that."}
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/graph:
    post:
      tags:
      - Nim
      summary: Tokens on a graph
      description: Move one token along an arrow, or split it into a token on each node of a list. Whoever cannot move loses. A graph with cycles takes one token and no lists, and can be a draw.
      operationId: solve_graph
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      - name: nodes
        in: query
        description: Adds `node_values`, the value of every node.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenGraph'
            example:
              moves:
              - - 1
                - 2
              - []
              - - 3
              - []
              tokens:
              - 0
              - 2
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GraphVerdict'
              example:
                best_move:
                  to: 2
                  token: 0
                complete: true
                explanation: 'A node''s value is the least that none of its moves leads to, and a token plays like a Nim heap of its node''s value. Here node 0 has 2, node 1 has 0, node 2 has 1, node 3 has 0. 2 xor 1 = 3. It is not 0, so the player to move wins: move token 0 to node 2. That leaves 2 xor 3 = 1 as its value, which makes the xor 0.'
                game: graph
                nim_sum: 3
                terminal: false
                values:
                - 2
                - 1
                verdict: first
                winner: first
                winning_moves:
                - to: 2
                  token: 0
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/graph/batch:
    post:
      tags:
      - Nim
      summary: 'Tokens on a graph: many positions'
      description: 'Each line holds one position, in the JSON that `/nim/graph` takes, up to 32 MiB in all. For each line that is not blank, the reply has one line: the verdict, or a problem whose `line` is the number of the input line. The query, with any budget, applies to each line separately.'
      operationId: batch_graph
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      - name: nodes
        in: query
        description: Adds `node_values`, the value of every node.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              {"moves":[[1,2],[],[3],[]],"tokens":[0,2]}
              {"moves":[[1,2],[],[3],[]],"tokens":[2,2]}
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              {"moves":[[1,2],[],[3],[]],"tokens":[0,2]}
              {"moves":[[1,2],[],[3],[]],"tokens":[2,2]}
        required: true
      responses:
        '200':
          description: One line of JSON for each position.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"game":"graph","winner":"first","verdict":"first","terminal":false,"nim_sum":3,"values":[2,1],"best_move":{"token":0,"to":2},"winning_moves":[{"token":0,"to":2}],"complete":true,"explanation":"A node's value is the least that none of its moves leads to, and a token plays like a Nim heap of its node's value. Here node 0 has 2, node 1 has 0, node 2 has 1, node 3 has 0. 2 xor 1 = 3. It is not 0, so the player to move wins: move token 0 to node 2. That leaves 2 xor 3 = 1 as its value, which makes the xor 0."}
                {"game":"graph","winner":"second","verdict":"second","terminal":false,"nim_sum":0,"values":[1,1],"best_move":{"token":0,"to":3},"winning_moves":[],"complete":true,"explanation":"A node's value is the least that none of its moves leads to, and a token plays like a Nim heap of its node's value. Here node 2 has 1, node 3 has 0. 1 xor 1 = 0. It is 0, so the player to move loses: every move changes exactly one term of the xor, and the other player can always bring it back to 0."}
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/hackenbush:
    post:
      tags:
      - Nim
      summary: Green Hackenbush
      description: Cut one edge, and all that no longer reaches the ground falls. Whoever cuts the last edge wins.
      operationId: solve_hackenbush
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Picture'
            example:
              edges:
              - - 0
                - 1
              - - 1
                - 2
              - - 1
                - 3
              ground:
              - 0
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HackenbushVerdict'
              example:
                best_move:
                  edge: 0
                complete: true
                explanation: 'Fuse the nodes of each cycle, and the whole ground, into one. An edge that has become a loop is worth 1, and any other is a branch, worth 1 more than the xor of all that stands on it. The ground has 0 loops and 1 branch. The xor of 1 alone is 1. It is not 0, so the player to move wins: cut edge 0, between nodes 0 and 1. Then nothing is left.'
                game: hackenbush
                nim_sum: 1
                terminal: false
                values:
                - 1
                verdict: first
                winner: first
                winning_moves:
                - edge: 0
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/hackenbush/batch:
    post:
      tags:
      - Nim
      summary: 'Green Hackenbush: many positions'
      description: 'Each line holds one position, in the JSON that `/nim/hackenbush` takes, up to 32 MiB in all. For each line that is not blank, the reply has one line: the verdict, or a problem whose `line` is the number of the input line. The query, with any budget, applies to each line separately.'
      operationId: batch_hackenbush
      parameters:
      - name: limit
        in: query
        description: The most winning moves to list.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 100000
          minimum: 0
      - name: after
        in: query
        description: Adds `after`, the request body for the position that `best_move` leaves.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      - name: numbers
        in: query
        description: '`string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      requestBody:
        content:
          text/plain:
            schema:
              type: string
            example: |
              {"edges":[[0,1],[1,2],[1,3]],"ground":[0]}
              {"edges":[],"ground":[0]}
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              {"edges":[[0,1],[1,2],[1,3]],"ground":[0]}
              {"edges":[],"ground":[0]}
        required: true
      responses:
        '200':
          description: One line of JSON for each position.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"game":"hackenbush","winner":"first","verdict":"first","terminal":false,"nim_sum":1,"values":[1],"best_move":{"edge":0},"winning_moves":[{"edge":0}],"complete":true,"explanation":"Fuse the nodes of each cycle, and the whole ground, into one. An edge that has become a loop is worth 1, and any other is a branch, worth 1 more than the xor of all that stands on it. The ground has 0 loops and 1 branch. The xor of 1 alone is 1. It is not 0, so the player to move wins: cut edge 0, between nodes 0 and 1. Then nothing is left."}
                {"game":"hackenbush","winner":"second","verdict":"second","terminal":true,"nim_sum":0,"values":[],"best_move":null,"winning_moves":[],"complete":true,"explanation":"No move is left, so the player to move has lost."}
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim:
    get:
      tags:
      - Nim
      summary: List the games
      description: Each game's route, its rules, and an example body.
      operationId: list_games
      responses:
        '200':
          description: The games.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameList'
              example:
                games:
                - example:
                    heaps:
                    - 3
                    - 4
                    - 5
                  judge:
                    example: |
                      2
                      3
                      3 4 5
                      2
                      7 7
                    problem: CSES 1730
                    route: /nim/classic/judge
                  name: classic
                  route: /nim/classic
                  rules: Take any number of stones from one heap. Whoever takes the last stone wins.
                  title: Classic Nim
                - example:
                    heaps:
                    - 1
                    - 1
                    - 0
                  judge:
                    example: |
                      2
                      3
                      1 1 0
                      2
                      6 6
                    problem: LightOJ 1253
                    route: /nim/misere/judge
                  name: misere
                  route: /nim/misere
                  rules: Take any number of stones from one heap. Whoever takes the last stone loses.
                  title: Misère Nim
                - example:
                    rows:
                    - - 2
                      - 3
                      - 8
                    - - 5
                      - 2
                      - 7
                  judge:
                    example: |
                      2
                      1 3
                      4 0 9
                      2 2
                      1 6
                      3 4
                    problem: LightOJ 1247
                    route: /nim/matrix/judge
                  name: matrix
                  route: /nim/matrix
                  rules: Choose a row and take any stones from any of its cells, at least one. Whoever takes the last stone wins.
                  title: Matrix Nim
                - example:
                    rows:
                    - - 1
                      - 1
                    - - 1
                      - 1
                  judge:
                    example: |
                      2
                      2 2
                      0 3
                      1 9
                      1 3
                      5 0 2
                    problem: LightOJ 1393
                    route: /nim/calendar/judge
                  name: calendar
                  route: /nim/calendar
                  rules: Push any number of stones from one cell to the next cell right or down. Whoever cannot move loses.
                  title: The calendar game
                - example:
                    steps:
                    - 0
                    - 2
                    - 1
                  judge:
                    example: |
                      2
                      2
                      0 5
                      4
                      9 3 1 3
                    problem: CSES 1099
                    route: /nim/staircase/judge
                  name: staircase
                  route: /nim/staircase
                  rules: Push any number of stones from one step to the step below. Step 0 is the floor. Whoever cannot move loses.
                  title: Staircase Nim
                - example:
                    heaps:
                    - 5
                    - 7
                  judge:
                    example: |
                      2
                      5 7
                      3 5
                    problem: Wythoff's game
                    route: /nim/wythoff/judge
                  name: wythoff
                  route: /nim/wythoff
                  rules: Take any number of stones from one of two heaps, or the same number from both. Whoever takes the last stone wins.
                  title: Wythoff's game
                - example:
                    heaps:
                    - 5
                    - 8
                    - 10
                    max_heaps: 2
                  judge: null
                  name: moore
                  route: /nim/moore
                  rules: Take any numbers of stones from up to `max_heaps` heaps at once. Whoever takes the last stone wins.
                  title: Moore's Nim
                - example:
                    heap: 10
                    max_take: 9
                  judge:
                    example: |
                      2
                      20
                      13
                    problem: Fibonacci Nim
                    route: /nim/fibonacci/judge
                  name: fibonacci
                  route: /nim/fibonacci
                  rules: Take stones from one heap, up to twice as many as were just taken. The first move may take any number but all. Whoever cannot move loses.
                  title: Fibonacci Nim
                - example:
                    heaps:
                    - rule: kayles
                      size: 10
                    - rule: bash:3
                      size: 7
                  judge:
                    example: |
                      2
                      3
                      5 7 2
                      2
                      4 1
                    problem: CSES 1098
                    route: /nim/sum/judge?rule=bash:3
                  name: sum
                  route: /nim/sum
                  rules: 'Move in one heap, by that heap''s rule: `nim`, `bash:3` (take 1 to 3), `subtraction:1,3,4`, `subtraction:2-200`, `subtraction:primes`, `fraction:3` (take up to a third), an octal code such as `0.137` or `4.0`, `half`, `lasker`, `kayles`, `dawson` or `grundy`. Whoever moves last wins, or loses if `misere` is true.'
                  title: Sum of heap games
                - example:
                    heaps:
                    - 34
                    - 12
                  judge:
                    example: |
                      2
                      34 12
                      15 24
                    problem: Euclid's game
                    route: /nim/euclid/judge
                  name: euclid
                  route: /nim/euclid
                  rules: Take a multiple of the smaller heap from the larger one. Whoever empties a heap wins.
                  title: Euclid's game
                - example:
                    moves:
                    - - 1
                      - 2
                    - []
                    - - 3
                    - []
                    tokens:
                    - 0
                    - 2
                  judge: null
                  name: graph
                  route: /nim/graph
                  rules: Move one token along an arrow, or split it into a token on each node of a list. Whoever cannot move loses. A graph with cycles takes one token and no lists, and can be a draw.
                  title: Tokens on a graph
                - example:
                    edges:
                    - - 0
                      - 1
                    - - 1
                      - 2
                    - - 1
                      - 3
                    ground:
                    - 0
                  judge: null
                  name: hackenbush
                  route: /nim/hackenbush
                  rules: Cut one edge, and all that no longer reaches the ground falls. Whoever cuts the last edge wins.
                  title: Green Hackenbush
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '422':
          description: '`invalid_input`: The input is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /nim/values:
    get:
      tags:
      - Nim
      summary: Get the values of a heap game
      description: A heap's value is the size of the Nim heap that it plays like. `period` is given only when a theorem proves it. With a period, heap sizes go up to 10^18. Without one, the budget limits them. A budget above the default also allows some seconds more to look for a period.
      operationId: heap_values
      parameters:
      - name: rule
        in: query
        description: The rule of the heap.
        required: true
        schema:
          type: string
          description: 'The rule of a heap: `nim`, `bash:3` (take 1 to 3), `subtraction:1,3,4`, `subtraction:2-200`, `subtraction:primes`, `fraction:3` (take up to a third), an octal code such as `0.137` or `4.0`, `half`, `lasker`, `kayles`, `dawson` or `grundy`. A subtraction set has up to 1000 entries. Each is a number or a range of up to 1000000 stones, or an endless set: `primes`, `squares`, `fibonacci` or `powers-of-K`, such as `powers-of-2`. A set that is one range alone may take up to 10^18. An octal code has up to 32 digits after the point.'
          examples:
          - kayles
          - bash:3
          - subtraction:1,3,4
          - '0.137'
        example: kayles
      - name: from
        in: query
        description: The heap size of the first value. The default is 0.
        required: false
        schema:
          oneOf:
          - $ref: '#/components/schemas/Count'
          - type: 'null'
      - name: count
        in: query
        description: How many values to give.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 100
          maximum: 1000000
          minimum: 0
        example: 12
      - name: numbers
        in: query
        description: '`string` prints the numbers as strings, for JavaScript, which rounds past 2^53.'
        required: false
        schema:
          oneOf:
          - type: string
            description: How counts of stones are printed. `string` is for JavaScript, which rounds numbers above 2^53.
            enum:
            - number
            - string
          - type: 'null'
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      responses:
        '200':
          description: The values.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HeapValues'
              example:
                from: 0
                period:
                  length: 12
                  start: 71
                rule: kayles
                values:
                - 0
                - 1
                - 2
                - 3
                - 1
                - 4
                - 3
                - 2
                - 1
                - 4
                - 2
                - 6
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/nim_invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/nim_limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /cat/sessions:
    post:
      tags:
      - Cat sessions
      summary: Start a game
      description: An empty body gives an 11×11 board with 8 random walls, and you play the catcher. A seed deals the same board in every release, given the same size, `cat`, `to_move` and `wall_count`. A start in which the game is already over is refused.
      operationId: create_session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSession'
            example:
              board:
              - '. # . # .'
              - ' # . . . #'
              - '. . C . #'
              - ' # . . . #'
              - '. # . # .'
        required: true
      responses:
        '201':
          description: The new session.
          headers:
            ETag:
              schema:
                type: string
              description: The session's `version` and a hash of its state, as in `"3-9f2c41d7"`.
            Location:
              schema:
                type: string
              description: The path of the new resource, after any `X-Forwarded-Prefix` that a proxy sent.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
              example:
                board:
                - '. # . # .'
                - ' # . . . #'
                - '. . C . #'
                - ' # . . . #'
                - '. # . # .'
                cat:
                  col: 2
                  row: 2
                cat_steps:
                - col: 1
                  row: 2
                - col: 1
                  row: 1
                - col: 2
                  row: 1
                - col: 3
                  row: 2
                - col: 2
                  row: 3
                - col: 1
                  row: 3
                clock: null
                cols: 5
                created_at: 2030-01-01T00:00:00.000Z
                deal: null
                ended_at: null
                etag: 0-5173e88e
                expires_at: 2030-01-02T00:00:00Z
                id: 6f1c2a9e-4b7d-4c38-9a51-0d3e8f27b6c4
                keyed: false
                max_walls: null
                move_times_ms: []
                moves: []
                open_seat: null
                opponent: shortest_path
                play_as: catcher
                ranked: false
                rematch:
                  id: null
                  offered_by: null
                rows: 5
                seed: null
                status: playing
                to_move: catcher
                version: 0
                walls:
                - col: 1
                  row: 0
                - col: 3
                  row: 0
                - col: 0
                  row: 1
                - col: 4
                  row: 1
                - col: 4
                  row: 2
                - col: 0
                  row: 3
                - col: 4
                  row: 3
                - col: 1
                  row: 4
                - col: 3
                  row: 4
                walls_used: 0
                win_rule: trapped
                winner: null
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `off_board`: The cell is off the board. `limit_exceeded`: The input is past a limit. `no_such_deal`: No board meets the conditions.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
                no_such_deal:
                  $ref: '#/components/examples/no_such_deal'
                off_board:
                  $ref: '#/components/examples/off_board'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `too_many_sessions`: No room for another session. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
                too_many_sessions:
                  $ref: '#/components/examples/too_many_sessions'
  /cat/sessions/{id}:
    get:
      tags:
      - Cat sessions
      summary: Get a game
      description: Reading a session does not push back its expiry.
      operationId: get_session
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: If-None-Match
        in: header
        description: Answer 304 if the session's `ETag` is still this.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The session.
          headers:
            ETag:
              schema:
                type: string
              description: The session's `version` and a hash of its state, as in `"3-9f2c41d7"`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
              example:
                board:
                - '. # . # .'
                - ' # C . . #'
                - '# . . . #'
                - ' # . . . #'
                - '. # . # .'
                cat:
                  col: 1
                  row: 1
                cat_steps:
                - col: 2
                  row: 0
                - col: 2
                  row: 1
                - col: 2
                  row: 2
                - col: 1
                  row: 2
                clock: null
                cols: 5
                created_at: 2030-01-01T00:00:00.000Z
                deal: null
                ended_at: null
                etag: 1-4b21c77d
                expires_at: 2030-01-02T00:00:02Z
                id: 6f1c2a9e-4b7d-4c38-9a51-0d3e8f27b6c4
                keyed: false
                max_walls: null
                move_times_ms:
                - 2500
                - 2500
                moves:
                - col: 0
                  row: 2
                  side: catcher
                - col: 1
                  row: 1
                  side: cat
                open_seat: null
                opponent: shortest_path
                play_as: catcher
                ranked: false
                rematch:
                  id: null
                  offered_by: null
                rows: 5
                seed: null
                status: playing
                to_move: catcher
                version: 1
                walls:
                - col: 1
                  row: 0
                - col: 3
                  row: 0
                - col: 0
                  row: 1
                - col: 4
                  row: 1
                - col: 0
                  row: 2
                - col: 4
                  row: 2
                - col: 0
                  row: 3
                - col: 4
                  row: 3
                - col: 1
                  row: 4
                - col: 3
                  row: 4
                walls_used: 1
                win_rule: trapped
                winner: null
        '304':
          description: The session has not changed.
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '422':
          description: '`invalid_input`: The input is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
    delete:
      tags:
      - Cat sessions
      summary: Delete a game
      description: Deletes the session. It cannot be brought back. A keyed session needs the owner's key. If it has no owner, either side's key will do until somebody has moved or resigned.
      operationId: delete_session
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: If-Match
        in: header
        description: Go ahead only if the session's `ETag` is still this. A version alone, as in `"3"`, matches any state of that version.
        required: false
        schema:
          type: string
      responses:
        '204':
          description: Done.
        '400':
          description: '`malformed_header`: A header cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_header:
                  $ref: '#/components/examples/malformed_header'
        '401':
          description: '`key_required`: The session needs a key.'
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: The scheme, `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                key_required:
                  $ref: '#/components/examples/key_required'
        '403':
          description: '`not_your_seat`: The key may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '412':
          description: '`version_mismatch`: The session has changed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                version_mismatch:
                  $ref: '#/components/examples/version_mismatch'
        '422':
          description: '`invalid_input`: The input is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
      security:
      - {}
      - session_key: []
      - session_key_header: []
  /cat/sessions/{id}/join:
    post:
      tags:
      - Cat sessions
      summary: Accept an invitation
      description: Takes the open seat of a session that was created with `invite`. Send the `invitation` in place of a key. Only the first join succeeds, but it can be repeated if it chose its own `key`. The header `Idempotency-Key` is ignored.
      operationId: join_session
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: If-Match
        in: header
        description: Go ahead only if the session's `ETag` is still this. A version alone, as in `"3"`, matches any state of that version.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinRequest'
            example:
              key: 5c1e0d7a93b84f26a0c4e8d217f96b3e
        required: false
      responses:
        '200':
          description: The seat with its key, and the session.
          headers:
            ETag:
              schema:
                type: string
              description: The session's `version` and a hash of its state, as in `"3-9f2c41d7"`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Joined'
              example:
                seat:
                  key: 5c1e0d7a93b84f26a0c4e8d217f96b3e
                  side: cat
                session:
                  board:
                  - '. # . # .'
                  - ' # . . . #'
                  - '. . C . #'
                  - ' # . . . #'
                  - '. # . # .'
                  cat:
                    col: 2
                    row: 2
                  cat_steps:
                  - col: 1
                    row: 2
                  - col: 1
                    row: 1
                  - col: 2
                    row: 1
                  - col: 3
                    row: 2
                  - col: 2
                    row: 3
                  - col: 1
                    row: 3
                  clock: null
                  cols: 5
                  created_at: 2030-01-01T00:00:00.000Z
                  deal: null
                  ended_at: null
                  etag: 1-5173e88e
                  expires_at: 2030-01-02T00:00:02Z
                  id: 6f1c2a9e-4b7d-4c38-9a51-0d3e8f27b6c4
                  keyed: true
                  max_walls: null
                  move_times_ms: []
                  moves: []
                  open_seat: null
                  opponent: null
                  play_as: both
                  ranked: true
                  rematch:
                    id: null
                    offered_by: null
                  rows: 5
                  seed: null
                  status: playing
                  to_move: catcher
                  version: 1
                  walls:
                  - col: 1
                    row: 0
                  - col: 3
                    row: 0
                  - col: 0
                    row: 1
                  - col: 4
                    row: 1
                  - col: 4
                    row: 2
                  - col: 0
                    row: 3
                  - col: 4
                    row: 3
                  - col: 1
                    row: 4
                  - col: 3
                    row: 4
                  walls_used: 0
                  win_rule: trapped
                  winner: null
        '400':
          description: '`malformed_json`: The body is not JSON. `malformed_header`: A header cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_header:
                  $ref: '#/components/examples/malformed_header'
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '401':
          description: '`key_required`: The session needs a key.'
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: The scheme, `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                key_required:
                  $ref: '#/components/examples/key_required'
        '403':
          description: '`not_your_seat`: The key may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`seat_taken`: The game has no open seat.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                seat_taken:
                  $ref: '#/components/examples/seat_taken'
        '412':
          description: '`version_mismatch`: The session has changed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                version_mismatch:
                  $ref: '#/components/examples/version_mismatch'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
      security:
      - {}
      - session_key: []
      - session_key_header: []
  /cat/sessions/{id}/walls:
    post:
      tags:
      - Cat sessions
      summary: Place a wall
      description: Walls an open cell, and plays the cat's reply.
      operationId: place_wall
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      - name: If-Match
        in: header
        description: Go ahead only if the session's `ETag` is still this. A version alone, as in `"3"`, matches any state of that version.
        required: false
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: A request that repeats one of the session's last 8 idempotency keys gets the first successful reply again, and changes nothing. This header is checked before `If-Match`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CellInput'
            example:
              col: 0
              row: 2
        required: true
      responses:
        '200':
          description: Both moves, and the session after them.
          headers:
            ETag:
              schema:
                type: string
              description: The session's `version` and a hash of its state, as in `"3-9f2c41d7"`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
              example:
                cat_move:
                  direction: nw
                  from:
                    col: 2
                    row: 2
                  to:
                    col: 1
                    row: 1
                session:
                  board:
                  - '. # . # .'
                  - ' # C . . #'
                  - '# . . . #'
                  - ' # . . . #'
                  - '. # . # .'
                  cat:
                    col: 1
                    row: 1
                  cat_steps:
                  - col: 2
                    row: 0
                  - col: 2
                    row: 1
                  - col: 2
                    row: 2
                  - col: 1
                    row: 2
                  clock: null
                  cols: 5
                  created_at: 2030-01-01T00:00:00.000Z
                  deal: null
                  ended_at: null
                  etag: 1-4b21c77d
                  expires_at: 2030-01-02T00:00:02Z
                  id: 6f1c2a9e-4b7d-4c38-9a51-0d3e8f27b6c4
                  keyed: false
                  max_walls: null
                  move_times_ms:
                  - 2500
                  - 2500
                  moves:
                  - col: 0
                    row: 2
                    side: catcher
                  - col: 1
                    row: 1
                    side: cat
                  open_seat: null
                  opponent: shortest_path
                  play_as: catcher
                  ranked: false
                  rematch:
                    id: null
                    offered_by: null
                  rows: 5
                  seed: null
                  status: playing
                  to_move: catcher
                  version: 1
                  walls:
                  - col: 1
                    row: 0
                  - col: 3
                    row: 0
                  - col: 0
                    row: 1
                  - col: 4
                    row: 1
                  - col: 0
                    row: 2
                  - col: 4
                    row: 2
                  - col: 0
                    row: 3
                  - col: 4
                    row: 3
                  - col: 1
                    row: 4
                  - col: 3
                    row: 4
                  walls_used: 1
                  win_rule: trapped
                  winner: null
                wall:
                  col: 0
                  row: 2
        '400':
          description: '`malformed_json`: The body is not JSON. `malformed_header`: A header cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_header:
                  $ref: '#/components/examples/malformed_header'
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '401':
          description: '`key_required`: The session needs a key.'
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: The scheme, `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                key_required:
                  $ref: '#/components/examples/key_required'
        '403':
          description: '`not_your_seat`: The key may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`cell_occupied`: The cell is taken. `not_your_turn`: It is the other side''s turn. `game_over`: The game is over. `seat_open`: The invited player has not joined.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                cell_occupied:
                  $ref: '#/components/examples/cell_occupied'
                game_over:
                  $ref: '#/components/examples/game_over'
                not_your_turn:
                  $ref: '#/components/examples/not_your_turn'
                seat_open:
                  $ref: '#/components/examples/seat_open'
        '412':
          description: '`version_mismatch`: The session has changed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                version_mismatch:
                  $ref: '#/components/examples/version_mismatch'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `off_board`: The cell is off the board. `limit_exceeded`: The input is past a limit. `idempotency_key_reused`: The key belongs to another request.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
                off_board:
                  $ref: '#/components/examples/off_board'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
      security:
      - {}
      - session_key: []
      - session_key_header: []
  /cat/sessions/{id}/steps:
    post:
      tags:
      - Cat sessions
      summary: Move the cat
      description: Steps to an open neighbour, and plays the catcher's reply. The example is on the board of `POST /cat/sessions`, with `play_as` and `to_move` set to `cat`.
      operationId: step_cat
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      - name: If-Match
        in: header
        description: Go ahead only if the session's `ETag` is still this. A version alone, as in `"3"`, matches any state of that version.
        required: false
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: A request that repeats one of the session's last 8 idempotency keys gets the first successful reply again, and changes nothing. This header is checked before `If-Match`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CellInput'
            example:
              col: 2
              row: 1
        required: true
      responses:
        '200':
          description: Both moves, and the session after them.
          headers:
            ETag:
              schema:
                type: string
              description: The session's `version` and a hash of its state, as in `"3-9f2c41d7"`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
              example:
                cat_move:
                  direction: ne
                  from:
                    col: 2
                    row: 2
                  to:
                    col: 2
                    row: 1
                session:
                  board:
                  - '. # # # .'
                  - ' # . C . #'
                  - '. . . . #'
                  - ' # . . . #'
                  - '. # . # .'
                  cat:
                    col: 2
                    row: 1
                  cat_steps:
                  - col: 1
                    row: 1
                  - col: 3
                    row: 1
                  - col: 3
                    row: 2
                  - col: 2
                    row: 2
                  clock: null
                  cols: 5
                  created_at: 2030-01-01T00:00:00.000Z
                  deal: null
                  ended_at: null
                  etag: 1-ab28f0a5
                  expires_at: 2030-01-02T00:00:02Z
                  id: 6f1c2a9e-4b7d-4c38-9a51-0d3e8f27b6c4
                  keyed: false
                  max_walls: null
                  move_times_ms:
                  - 2500
                  - 2500
                  moves:
                  - col: 2
                    row: 1
                    side: cat
                  - col: 2
                    row: 0
                    side: catcher
                  open_seat: null
                  opponent: greedy
                  play_as: cat
                  ranked: false
                  rematch:
                    id: null
                    offered_by: null
                  rows: 5
                  seed: null
                  status: playing
                  to_move: cat
                  version: 1
                  walls:
                  - col: 1
                    row: 0
                  - col: 2
                    row: 0
                  - col: 3
                    row: 0
                  - col: 0
                    row: 1
                  - col: 4
                    row: 1
                  - col: 4
                    row: 2
                  - col: 0
                    row: 3
                  - col: 4
                    row: 3
                  - col: 1
                    row: 4
                  - col: 3
                    row: 4
                  walls_used: 1
                  win_rule: trapped
                  winner: null
                wall:
                  col: 2
                  row: 0
        '400':
          description: '`malformed_json`: The body is not JSON. `malformed_header`: A header cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_header:
                  $ref: '#/components/examples/malformed_header'
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '401':
          description: '`key_required`: The session needs a key.'
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: The scheme, `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                key_required:
                  $ref: '#/components/examples/key_required'
        '403':
          description: '`not_your_seat`: The key may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`cell_occupied`: The cell is taken. `not_adjacent`: The cell is not next to the cat. `not_your_turn`: It is the other side''s turn. `game_over`: The game is over. `seat_open`: The invited player has not joined.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                cell_occupied:
                  $ref: '#/components/examples/cell_occupied'
                game_over:
                  $ref: '#/components/examples/game_over'
                not_adjacent:
                  $ref: '#/components/examples/not_adjacent'
                not_your_turn:
                  $ref: '#/components/examples/not_your_turn'
                seat_open:
                  $ref: '#/components/examples/seat_open'
        '412':
          description: '`version_mismatch`: The session has changed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                version_mismatch:
                  $ref: '#/components/examples/version_mismatch'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `off_board`: The cell is off the board. `limit_exceeded`: The input is past a limit. `idempotency_key_reused`: The key belongs to another request.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
                off_board:
                  $ref: '#/components/examples/off_board'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
      security:
      - {}
      - session_key: []
      - session_key_header: []
  /cat/sessions/{id}/undo:
    post:
      tags:
      - Cat sessions
      summary: Take back a move
      description: Takes back the client's last move and the server's reply to it. This also works after the game has ended on the board, and on moves that the session was created with. With `play_as` set to `both`, it takes back one move.
      operationId: undo
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: If-Match
        in: header
        description: Go ahead only if the session's `ETag` is still this. A version alone, as in `"3"`, matches any state of that version.
        required: false
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: A request that repeats one of the session's last 8 idempotency keys gets the first successful reply again, and changes nothing. This header is checked before `If-Match`.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The session.
          headers:
            ETag:
              schema:
                type: string
              description: The session's `version` and a hash of its state, as in `"3-9f2c41d7"`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
              example:
                board:
                - '. # . # .'
                - ' # . . . #'
                - '. . C . #'
                - ' # . . . #'
                - '. # . # .'
                cat:
                  col: 2
                  row: 2
                cat_steps:
                - col: 1
                  row: 2
                - col: 1
                  row: 1
                - col: 2
                  row: 1
                - col: 3
                  row: 2
                - col: 2
                  row: 3
                - col: 1
                  row: 3
                clock: null
                cols: 5
                created_at: 2030-01-01T00:00:00.000Z
                deal: null
                ended_at: null
                etag: 2-5173e88e
                expires_at: 2030-01-02T00:00:05Z
                id: 6f1c2a9e-4b7d-4c38-9a51-0d3e8f27b6c4
                keyed: false
                max_walls: null
                move_times_ms: []
                moves: []
                open_seat: null
                opponent: shortest_path
                play_as: catcher
                ranked: false
                rematch:
                  id: null
                  offered_by: null
                rows: 5
                seed: null
                status: playing
                to_move: catcher
                version: 2
                walls:
                - col: 1
                  row: 0
                - col: 3
                  row: 0
                - col: 0
                  row: 1
                - col: 4
                  row: 1
                - col: 4
                  row: 2
                - col: 0
                  row: 3
                - col: 4
                  row: 3
                - col: 1
                  row: 4
                - col: 3
                  row: 4
                walls_used: 0
                win_rule: trapped
                winner: null
        '400':
          description: '`malformed_json`: The body is not JSON. `malformed_header`: A header cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_header:
                  $ref: '#/components/examples/malformed_header'
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '401':
          description: '`key_required`: The session needs a key.'
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: The scheme, `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                key_required:
                  $ref: '#/components/examples/key_required'
        '403':
          description: '`not_your_seat`: The key may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`game_over`: The game is over. `nothing_to_undo`: Nothing to undo. `seat_open`: The invited player has not joined. `ranked_game`: A ranked game does not allow this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                game_over:
                  $ref: '#/components/examples/game_over'
                nothing_to_undo:
                  $ref: '#/components/examples/nothing_to_undo'
                ranked_game:
                  $ref: '#/components/examples/ranked_game'
                seat_open:
                  $ref: '#/components/examples/seat_open'
        '412':
          description: '`version_mismatch`: The session has changed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                version_mismatch:
                  $ref: '#/components/examples/version_mismatch'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `idempotency_key_reused`: The key belongs to another request.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
      security:
      - {}
      - session_key: []
      - session_key_header: []
  /cat/sessions/{id}/restart:
    post:
      tags:
      - Cat sessions
      summary: Start the board again
      description: Takes back all of the client's moves and the server's replies to them. If there are none, the session stays as it was, and keeps its version.
      operationId: restart
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: If-Match
        in: header
        description: Go ahead only if the session's `ETag` is still this. A version alone, as in `"3"`, matches any state of that version.
        required: false
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: A request that repeats one of the session's last 8 idempotency keys gets the first successful reply again, and changes nothing. This header is checked before `If-Match`.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The session.
          headers:
            ETag:
              schema:
                type: string
              description: The session's `version` and a hash of its state, as in `"3-9f2c41d7"`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
              example:
                board:
                - '. # . # .'
                - ' # . . . #'
                - '. . C . #'
                - ' # . . . #'
                - '. # . # .'
                cat:
                  col: 2
                  row: 2
                cat_steps:
                - col: 1
                  row: 2
                - col: 1
                  row: 1
                - col: 2
                  row: 1
                - col: 3
                  row: 2
                - col: 2
                  row: 3
                - col: 1
                  row: 3
                clock: null
                cols: 5
                created_at: 2030-01-01T00:00:00.000Z
                deal: null
                ended_at: null
                etag: 2-5173e88e
                expires_at: 2030-01-02T00:00:05Z
                id: 6f1c2a9e-4b7d-4c38-9a51-0d3e8f27b6c4
                keyed: false
                max_walls: null
                move_times_ms: []
                moves: []
                open_seat: null
                opponent: shortest_path
                play_as: catcher
                ranked: false
                rematch:
                  id: null
                  offered_by: null
                rows: 5
                seed: null
                status: playing
                to_move: catcher
                version: 2
                walls:
                - col: 1
                  row: 0
                - col: 3
                  row: 0
                - col: 0
                  row: 1
                - col: 4
                  row: 1
                - col: 4
                  row: 2
                - col: 0
                  row: 3
                - col: 4
                  row: 3
                - col: 1
                  row: 4
                - col: 3
                  row: 4
                walls_used: 0
                win_rule: trapped
                winner: null
        '400':
          description: '`malformed_json`: The body is not JSON. `malformed_header`: A header cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_header:
                  $ref: '#/components/examples/malformed_header'
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '401':
          description: '`key_required`: The session needs a key.'
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: The scheme, `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                key_required:
                  $ref: '#/components/examples/key_required'
        '403':
          description: '`not_your_seat`: The key may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`game_over`: The game is over. `seat_open`: The invited player has not joined. `ranked_game`: A ranked game does not allow this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                game_over:
                  $ref: '#/components/examples/game_over'
                ranked_game:
                  $ref: '#/components/examples/ranked_game'
                seat_open:
                  $ref: '#/components/examples/seat_open'
        '412':
          description: '`version_mismatch`: The session has changed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                version_mismatch:
                  $ref: '#/components/examples/version_mismatch'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `idempotency_key_reused`: The key belongs to another request.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
      security:
      - {}
      - session_key: []
      - session_key_header: []
  /cat/sessions/{id}/resign:
    post:
      tags:
      - Cat sessions
      summary: Resign
      description: 'Ends the game, with the other side as the `winner`. A side may resign out of turn. A resignation is final: it cannot be undone, and the game cannot be restarted.'
      operationId: resign
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: If-Match
        in: header
        description: Go ahead only if the session's `ETag` is still this. A version alone, as in `"3"`, matches any state of that version.
        required: false
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: A request that repeats one of the session's last 8 idempotency keys gets the first successful reply again, and changes nothing. This header is checked before `If-Match`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Resignation'
            example:
              side: catcher
        required: false
      responses:
        '200':
          description: The session.
          headers:
            ETag:
              schema:
                type: string
              description: The session's `version` and a hash of its state, as in `"3-9f2c41d7"`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
              example:
                board:
                - '. # . # .'
                - ' # C . . #'
                - '# . . . #'
                - ' # . . . #'
                - '. # . # .'
                cat:
                  col: 1
                  row: 1
                cat_steps:
                - col: 2
                  row: 0
                - col: 2
                  row: 1
                - col: 2
                  row: 2
                - col: 1
                  row: 2
                clock: null
                cols: 5
                created_at: 2030-01-01T00:00:00.000Z
                deal: null
                ended_at: 2030-01-01T00:00:05.000Z
                etag: 2-7f042840
                expires_at: 2030-01-02T00:00:05Z
                id: 6f1c2a9e-4b7d-4c38-9a51-0d3e8f27b6c4
                keyed: false
                max_walls: null
                move_times_ms:
                - 2500
                - 2500
                moves:
                - col: 0
                  row: 2
                  side: catcher
                - col: 1
                  row: 1
                  side: cat
                open_seat: null
                opponent: shortest_path
                play_as: catcher
                ranked: false
                rematch:
                  id: null
                  offered_by: null
                rows: 5
                seed: null
                status: resigned
                to_move: null
                version: 2
                walls:
                - col: 1
                  row: 0
                - col: 3
                  row: 0
                - col: 0
                  row: 1
                - col: 4
                  row: 1
                - col: 0
                  row: 2
                - col: 4
                  row: 2
                - col: 0
                  row: 3
                - col: 4
                  row: 3
                - col: 1
                  row: 4
                - col: 3
                  row: 4
                walls_used: 1
                win_rule: trapped
                winner: cat
        '400':
          description: '`malformed_json`: The body is not JSON. `malformed_header`: A header cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_header:
                  $ref: '#/components/examples/malformed_header'
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '401':
          description: '`key_required`: The session needs a key.'
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: The scheme, `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                key_required:
                  $ref: '#/components/examples/key_required'
        '403':
          description: '`not_your_seat`: The key may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`game_over`: The game is over. `seat_open`: The invited player has not joined.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                game_over:
                  $ref: '#/components/examples/game_over'
                seat_open:
                  $ref: '#/components/examples/seat_open'
        '412':
          description: '`version_mismatch`: The session has changed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                version_mismatch:
                  $ref: '#/components/examples/version_mismatch'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit. `idempotency_key_reused`: The key belongs to another request.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
      security:
      - {}
      - session_key: []
      - session_key_header: []
  /cat/sessions/{id}/rematch:
    post:
      tags:
      - Cat sessions
      summary: Offer or accept a rematch
      description: Offers a rematch of a finished, keyed game of two people, or accepts the other side's offer. It needs a side's key. Once both sides have agreed, `rematch.id` names a new session with the same start and options, in which each key plays the other side. Repeating an offer or an acceptance changes nothing.
      operationId: offer_rematch
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: If-Match
        in: header
        description: Go ahead only if the session's `ETag` is still this. A version alone, as in `"3"`, matches any state of that version.
        required: false
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: A request that repeats one of the session's last 8 idempotency keys gets the first successful reply again, and changes nothing. This header is checked before `If-Match`.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The finished session.
          headers:
            ETag:
              schema:
                type: string
              description: The session's `version` and a hash of its state, as in `"3-9f2c41d7"`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
              example:
                board:
                - '. # . # .'
                - ' # . . . #'
                - '. . C . #'
                - ' # . . . #'
                - '. # . # .'
                cat:
                  col: 2
                  row: 2
                cat_steps:
                - col: 1
                  row: 2
                - col: 1
                  row: 1
                - col: 2
                  row: 1
                - col: 3
                  row: 2
                - col: 2
                  row: 3
                - col: 1
                  row: 3
                clock: null
                cols: 5
                created_at: 2030-01-01T00:00:00.000Z
                deal: null
                ended_at: 2030-01-01T00:00:05.000Z
                etag: 3-58af03da
                expires_at: 2030-01-02T00:00:07Z
                id: 6f1c2a9e-4b7d-4c38-9a51-0d3e8f27b6c4
                keyed: true
                max_walls: null
                move_times_ms: []
                moves: []
                open_seat: null
                opponent: null
                play_as: both
                ranked: true
                rematch:
                  id: null
                  offered_by: catcher
                rows: 5
                seed: null
                status: resigned
                to_move: null
                version: 3
                walls:
                - col: 1
                  row: 0
                - col: 3
                  row: 0
                - col: 0
                  row: 1
                - col: 4
                  row: 1
                - col: 4
                  row: 2
                - col: 0
                  row: 3
                - col: 4
                  row: 3
                - col: 1
                  row: 4
                - col: 3
                  row: 4
                walls_used: 0
                win_rule: trapped
                winner: cat
        '400':
          description: '`malformed_json`: The body is not JSON. `malformed_header`: A header cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_header:
                  $ref: '#/components/examples/malformed_header'
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '401':
          description: '`key_required`: The session needs a key.'
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: The scheme, `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                key_required:
                  $ref: '#/components/examples/key_required'
        '403':
          description: '`not_your_seat`: The key may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`game_not_over`: The game is not over. `seat_open`: The invited player has not joined.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                game_not_over:
                  $ref: '#/components/examples/game_not_over'
                seat_open:
                  $ref: '#/components/examples/seat_open'
        '412':
          description: '`version_mismatch`: The session has changed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                version_mismatch:
                  $ref: '#/components/examples/version_mismatch'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `idempotency_key_reused`: The key belongs to another request.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `too_many_sessions`: No room for another session. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
                too_many_sessions:
                  $ref: '#/components/examples/too_many_sessions'
      security:
      - {}
      - session_key: []
      - session_key_header: []
    delete:
      tags:
      - Cat sessions
      summary: Withdraw or decline a rematch
      description: Withdraws your offer of a rematch, or declines the other side's. It needs a side's key. If there is no offer, the session stays as it was. An agreed rematch cannot be withdrawn.
      operationId: withdraw_rematch
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: If-Match
        in: header
        description: Go ahead only if the session's `ETag` is still this. A version alone, as in `"3"`, matches any state of that version.
        required: false
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: A request that repeats one of the session's last 8 idempotency keys gets the first successful reply again, and changes nothing. This header is checked before `If-Match`.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The finished session.
          headers:
            ETag:
              schema:
                type: string
              description: The session's `version` and a hash of its state, as in `"3-9f2c41d7"`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
              example:
                board:
                - '. # . # .'
                - ' # . . . #'
                - '. . C . #'
                - ' # . . . #'
                - '. # . # .'
                cat:
                  col: 2
                  row: 2
                cat_steps:
                - col: 1
                  row: 2
                - col: 1
                  row: 1
                - col: 2
                  row: 1
                - col: 3
                  row: 2
                - col: 2
                  row: 3
                - col: 1
                  row: 3
                clock: null
                cols: 5
                created_at: 2030-01-01T00:00:00.000Z
                deal: null
                ended_at: 2030-01-01T00:00:05.000Z
                etag: 4-f7c8e6bf
                expires_at: 2030-01-02T00:00:10Z
                id: 6f1c2a9e-4b7d-4c38-9a51-0d3e8f27b6c4
                keyed: true
                max_walls: null
                move_times_ms: []
                moves: []
                open_seat: null
                opponent: null
                play_as: both
                ranked: true
                rematch:
                  id: null
                  offered_by: null
                rows: 5
                seed: null
                status: resigned
                to_move: null
                version: 4
                walls:
                - col: 1
                  row: 0
                - col: 3
                  row: 0
                - col: 0
                  row: 1
                - col: 4
                  row: 1
                - col: 4
                  row: 2
                - col: 0
                  row: 3
                - col: 4
                  row: 3
                - col: 1
                  row: 4
                - col: 3
                  row: 4
                walls_used: 0
                win_rule: trapped
                winner: cat
        '400':
          description: '`malformed_header`: A header cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_header:
                  $ref: '#/components/examples/malformed_header'
        '401':
          description: '`key_required`: The session needs a key.'
          headers:
            WWW-Authenticate:
              schema:
                type: string
              description: The scheme, `Bearer`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                key_required:
                  $ref: '#/components/examples/key_required'
        '403':
          description: '`not_your_seat`: The key may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`game_over`: The game is over. `game_not_over`: The game is not over. `seat_open`: The invited player has not joined.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                game_not_over:
                  $ref: '#/components/examples/game_not_over'
                game_over:
                  $ref: '#/components/examples/game_over'
                seat_open:
                  $ref: '#/components/examples/seat_open'
        '412':
          description: '`version_mismatch`: The session has changed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                version_mismatch:
                  $ref: '#/components/examples/version_mismatch'
        '422':
          description: '`invalid_input`: The input is not valid. `idempotency_key_reused`: The key belongs to another request.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
      security:
      - {}
      - session_key: []
      - session_key_header: []
  /cat/sessions/{id}/record:
    get:
      tags:
      - Cat sessions
      summary: Save a game
      description: Post the record to `/cat/sessions` to rebuild the game.
      operationId: get_record
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The record.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameRecord'
              example:
                cat:
                  col: 2
                  row: 2
                cols: 5
                format: 1
                moves:
                - col: 0
                  row: 2
                  side: catcher
                - col: 1
                  row: 1
                  side: cat
                opponent: shortest_path
                play_as: catcher
                rows: 5
                seed: null
                to_move: catcher
                walls:
                - col: 1
                  row: 0
                - col: 3
                  row: 0
                - col: 0
                  row: 1
                - col: 4
                  row: 1
                - col: 4
                  row: 2
                - col: 0
                  row: 3
                - col: 4
                  row: 3
                - col: 1
                  row: 4
                - col: 3
                  row: 4
                win_rule: trapped
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '422':
          description: '`invalid_input`: The input is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
  /cat/sessions/{id}/events:
    get:
      tags:
      - Cat sessions
      summary: Follow a game live
      description: 'Sends the session as it is now, and again after each change, as events named `session` whose id is the `version`. A reader that falls behind skips to the latest state. The last event is named `closed`, and gives the `reason`: `deleted`, `expired` or `shutdown`. A comment every 15 seconds keeps the connection alive.'
      operationId: watch_session
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: heartbeats
        in: query
        description: |-
          Sends an event named `heartbeat` in place of each keep-alive comment. A script cannot see comments, and needs
          these events to tell when the stream has stalled.
        required: false
        schema:
          type:
          - boolean
          - 'null'
          default: false
      responses:
        '200':
          description: The stream.
          content:
            text/event-stream:
              schema:
                type: string
              example: |+
                event: session
                id: 1
                data: {"id":"6f1c2a9e-4b7d-4c38-9a51-0d3e8f27b6c4","version":1,"etag":"1-4b21c77d","status":"playing","winner":null,"to_move":"catcher","rows":5,"cols":5,"cat":{"row":1,"col":1},"walls":[{"row":0,"col":1},{"row":0,"col":3},{"row":1,"col":0},{"row":1,"col":4},{"row":2,"col":0},{"row":2,"col":4},{"row":3,"col":0},{"row":3,"col":4},{"row":4,"col":1},{"row":4,"col":3}],"board":[". # . # ."," # C . . #","# . . . #"," # . . . #",". # . # ."],"moves":[{"side":"catcher","row":2,"col":0},{"side":"cat","row":1,"col":1}],"move_times_ms":[2500,2500],"cat_steps":[{"row":0,"col":2},{"row":1,"col":2},{"row":2,"col":2},{"row":2,"col":1}],"seed":null,"deal":null,"play_as":"catcher","opponent":"shortest_path","win_rule":"trapped","max_walls":null,"created_at":"2030-01-01T00:00:00.000Z","ended_at":null,"expires_at":"2030-01-02T00:00:02Z","clock":null,"open_seat":null,"rematch":{"offered_by":null,"id":null},"keyed":false,"ranked":false,"walls_used":1}

                event: closed
                data: {"reason":"deleted"}

        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '422':
          description: '`invalid_input`: The input is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
  /cat/sessions/{id}/board.txt:
    get:
      tags:
      - Cat sessions
      summary: Draw the board as text
      description: '`.` is open, `#` a wall, and `C` the cat.'
      operationId: get_board_text
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The diagram.
          content:
            text/plain:
              schema:
                type: string
              example: |
                . # . # .
                 # C . . #
                # . . . #
                 # . . . #
                . # . # .
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '422':
          description: '`invalid_input`: The input is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
  /cat/sessions/{id}/board.svg:
    get:
      tags:
      - Cat sessions
      summary: Draw the board as a picture
      description: The picture follows the viewer's light or dark theme.
      operationId: get_board_svg
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: overlay
        in: query
        description: |-
          `analysis` puts a dot on each winning move. `enclosure` draws the catcher's ring around the cat, dashed unless
          the ring is proved to hold the cat. Both put a star on the best move.
        required: false
        schema:
          oneOf:
          - type: string
            description: Which answer to mark on the picture of a board.
            enum:
            - analysis
            - enclosure
          - type: 'null'
      - name: version
        in: query
        description: |-
          The server ignores this. Browsers cache an image by its address, so put the session's `version` here to see
          each change.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      responses:
        '200':
          description: The picture.
          content:
            image/svg+xml:
              schema:
                type: string
              example: <svg xmlns="http://www.w3.org/2000/svg">…</svg>
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`ranked_game`: A ranked game does not allow this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ranked_game:
                  $ref: '#/components/examples/ranked_game'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
  /cat/sessions/{id}/hint:
    get:
      tags:
      - Cat sessions
      summary: Get a hint
      description: The move that the strategy `perfect` would play for the side whose turn it is.
      operationId: session_hint
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionHint'
              example:
                move:
                  col: 2
                  row: 0
                proved: true
                version: 1
                winner: catcher
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`ranked_game`: A ranked game does not allow this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ranked_game:
                  $ref: '#/components/examples/ranked_game'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
  /cat/sessions/{id}/analysis:
    get:
      tags:
      - Cat sessions
      summary: Analyse the position
      description: The verdict, every winning move, how close the game is, and how it goes with best play.
      operationId: session_analysis
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      - name: fields
        in: query
        description: |-
          The server works out and answers only these fields and `proved`. `winning_moves` brings `unknown_moves` with
          it. The default is every field but `position`.
        required: false
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
            description: A field of an analysis.
            enum:
            - winner
            - proved
            - search
            - best_move
            - winning_moves
            - unknown_moves
            - fastest_moves
            - escape_in
            - trap_in
            - tolerance
            - line
            - position
          minItems: 1
        style: form
        explode: false
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionAnalysis'
              example:
                best_move:
                  col: 2
                  row: 0
                escape_in: null
                fastest_moves:
                - col: 2
                  row: 0
                line:
                - col: 2
                  row: 0
                  side: catcher
                - col: 2
                  row: 2
                  side: cat
                - col: 3
                  row: 2
                  side: catcher
                - col: 2
                  row: 3
                  side: cat
                - col: 2
                  row: 4
                  side: catcher
                - col: 3
                  row: 3
                  side: cat
                - col: 4
                  row: 4
                  side: catcher
                - col: 2
                  row: 3
                  side: cat
                - col: 2
                  row: 1
                  side: catcher
                proved: true
                search:
                  micros: 90
                  nodes: 40
                tolerance: 0
                trap_in: 8
                unknown_moves: []
                version: 1
                winner: catcher
                winning_moves:
                - col: 2
                  row: 0
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`ranked_game`: A ranked game does not allow this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ranked_game:
                  $ref: '#/components/examples/ranked_game'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
  /cat/sessions/{id}/enclosure:
    get:
      tags:
      - Cat sessions
      summary: Plan a ring around the cat
      description: A wide ring of cells that runs through the existing walls. Whenever the catcher can win, the catcher can keep the cat off this ring. A ring that needs no walls outside itself is preferred. If the catcher has lost, the ring is the catcher's best try.
      operationId: session_enclosure
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionEnclosure'
              example:
                best_move:
                  col: 2
                  row: 0
                gaps:
                - col: 2
                  row: 0
                - col: 4
                  row: 0
                - col: 4
                  row: 4
                - col: 2
                  row: 4
                holds: true
                proved: true
                ring:
                - col: 1
                  row: 0
                - col: 2
                  row: 0
                - col: 3
                  row: 0
                - col: 4
                  row: 0
                - col: 4
                  row: 1
                - col: 4
                  row: 2
                - col: 4
                  row: 3
                - col: 4
                  row: 4
                - col: 3
                  row: 4
                - col: 2
                  row: 4
                - col: 1
                  row: 4
                - col: 0
                  row: 3
                - col: 0
                  row: 2
                - col: 0
                  row: 1
                ring_only: true
                version: 1
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`ranked_game`: A ranked game does not allow this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ranked_game:
                  $ref: '#/components/examples/ranked_game'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
  /cat/sessions/{id}/review:
    get:
      tags:
      - Cat sessions
      summary: Review the game
      description: Who was winning after each move of a finished or running game, which moves gave a win away, and what was better.
      operationId: session_review
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionReview'
              example:
                moves:
                - better: null
                  col: 0
                  escape_in: null
                  mistake: false
                  row: 2
                  side: catcher
                  trap_in: 8
                  winner_after: catcher
                - better: null
                  col: 1
                  escape_in: null
                  mistake: false
                  row: 1
                  side: cat
                  trap_in: 8
                  winner_after: catcher
                proved: true
                version: 1
                winner_at_start: catcher
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`ranked_game`: A ranked game does not allow this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ranked_game:
                  $ref: '#/components/examples/ranked_game'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
  /cat/sessions/{id}/par:
    get:
      tags:
      - Cat sessions
      summary: Find the fewest walls that win
      description: The fewest walls that beat the session's cat. If the server does not play the cat, they are counted against the strategy `shortest_path`.
      operationId: session_par
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: from
        in: query
        description: '`start` asks about the board as it was dealt. The default is `now`.'
        required: false
        schema:
          oneOf:
          - type: string
            enum:
            - now
            - start
          - type: 'null'
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionPar'
              example:
                at_least: 8
                at_most: 8
                proved: true
                version: 1
                walls:
                - col: 2
                  row: 0
                - col: 1
                  row: 3
                - col: 2
                  row: 4
                - col: 4
                  row: 4
                - col: 3
                  row: 1
                - col: 3
                  row: 2
                - col: 2
                  row: 2
                - col: 1
                  row: 1
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`ranked_game`: A ranked game does not allow this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ranked_game:
                  $ref: '#/components/examples/ranked_game'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
  /cat/sessions/{id}/proof:
    get:
      tags:
      - Cat sessions
      summary: Prove who wins
      description: The winner, with lemmas that a short program, such as `nimcat check`, can verify without a search. A proof of more than 200,000 lemmas is refused with `limit_exceeded`.
      operationId: session_proof
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionProof'
              example:
                lemmas:
                - answers: []
                  cat:
                    col: 3
                    row: 1
                - answers:
                  - step:
                      col: 3
                      row: 1
                    then: 0
                    wall:
                      col: 4
                      row: 0
                  cat:
                    col: 2
                    row: 1
                - answers: []
                  cat:
                    col: 1
                    row: 2
                - answers: []
                  cat:
                    col: 3
                    row: 2
                - answers: []
                  cat:
                    col: 1
                    row: 3
                - answers: []
                  cat:
                    col: 2
                    row: 3
                - answers:
                  - step:
                      col: 3
                      row: 2
                    then: 3
                    wall:
                      col: 3
                      row: 1
                  - step:
                      col: 1
                      row: 3
                    then: 4
                    wall:
                      col: 2
                      row: 4
                  - step:
                      col: 2
                      row: 3
                    then: 5
                    wall:
                      col: 2
                      row: 4
                  cat:
                    col: 2
                    row: 2
                - answers:
                  - step:
                      col: 2
                      row: 1
                    then: 1
                    wall:
                      col: 3
                      row: 2
                  - step:
                      col: 1
                      row: 2
                    then: 2
                    wall:
                      col: 1
                      row: 3
                  - step:
                      col: 2
                      row: 2
                    then: 6
                    wall:
                      col: 3
                      row: 3
                  cat:
                    col: 1
                    row: 1
                move:
                  col: 2
                  row: 0
                position:
                  cat:
                    col: 1
                    row: 1
                  cols: 5
                  rows: 5
                  to_move: catcher
                  walls:
                  - col: 1
                    row: 0
                  - col: 3
                    row: 0
                  - col: 0
                    row: 1
                  - col: 4
                    row: 1
                  - col: 0
                    row: 2
                  - col: 4
                    row: 2
                  - col: 0
                    row: 3
                  - col: 4
                    row: 3
                  - col: 1
                    row: 4
                  - col: 3
                    row: 4
                proved: true
                version: 1
                winner: catcher
        '404':
          description: '`session_not_found`: No such session.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                session_not_found:
                  $ref: '#/components/examples/session_not_found'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '409':
          description: '`ranked_game`: A ranked game does not allow this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ranked_game:
                  $ref: '#/components/examples/ranked_game'
        '422':
          description: '`invalid_input`: The input is not valid. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy. `store_unavailable`: The session store is unavailable.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
                store_unavailable:
                  $ref: '#/components/examples/store_unavailable'
  /cat/deal:
    post:
      tags:
      - Cat positions
      summary: Deal a board or a puzzle
      description: Takes the body of a new session, and answers the record of its start, before any move of the server. Post the record to `/cat/sessions` to play it, or to `/cat/analysis` to solve it. Nothing is stored, so `moves`, `ending`, `keys`, `ranked`, `clock` and `invite` are refused.
      operationId: deal
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSession'
            example:
              cols: 5
              deal: trap
              depth: 3
              rows: 5
              seed: 1
        required: true
      responses:
        '200':
          description: The record of the start.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameRecord'
              example:
                cat:
                  col: 2
                  row: 2
                cols: 5
                format: 1
                max_walls: 3
                moves: []
                opponent: perfect
                play_as: catcher
                rows: 5
                seed: 1
                to_move: catcher
                walls:
                - col: 1
                  row: 1
                - col: 3
                  row: 1
                - col: 0
                  row: 2
                - col: 1
                  row: 2
                - col: 4
                  row: 2
                - col: 1
                  row: 3
                - col: 2
                  row: 3
                - col: 0
                  row: 4
                - col: 3
                  row: 4
                win_rule: trapped
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `off_board`: The cell is off the board. `limit_exceeded`: The input is past a limit. `no_such_deal`: No board meets the conditions.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
                no_such_deal:
                  $ref: '#/components/examples/no_such_deal'
                off_board:
                  $ref: '#/components/examples/off_board'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /cat/verdict:
    post:
      tags:
      - Cat positions
      summary: Say who wins
      description: The winner with best play on both sides. It is the same under either win rule.
      operationId: position_verdict
      parameters:
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameBody'
            example:
              board:
              - '. # . # .'
              - ' # . . . #'
              - '. . C . #'
              - ' # . . . #'
              - '. # . # .'
              moves:
              - col: 0
                row: 2
                side: catcher
              - col: 1
                row: 1
                side: cat
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CatVerdict'
              example:
                proved: true
                search:
                  micros: 90
                  nodes: 40
                winner: catcher
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `off_board`: The cell is off the board. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
                off_board:
                  $ref: '#/components/examples/off_board'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /cat/move:
    post:
      tags:
      - Cat positions
      summary: Ask a strategy for its move
      description: The move for the side whose turn it is.
      operationId: choose_move
      parameters:
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
            example:
              strategy: shortest_path
              walls:
              - col: 4
                row: 5
        required: true
      responses:
        '200':
          description: The move.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChosenMove'
              example:
                move:
                  col: 6
                  row: 4
                proved: false
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `off_board`: The cell is off the board. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
                off_board:
                  $ref: '#/components/examples/off_board'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /cat/analysis:
    post:
      tags:
      - Cat positions
      summary: Analyse the position
      description: The verdict, every winning move, how close the game is, and how it goes with best play.
      operationId: position_analysis
      parameters:
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      - name: fields
        in: query
        description: |-
          The server works out and answers only these fields and `proved`. `winning_moves` brings `unknown_moves` with
          it. The default is every field but `position`.
        required: false
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
            description: A field of an analysis.
            enum:
            - winner
            - proved
            - search
            - best_move
            - winning_moves
            - unknown_moves
            - fastest_moves
            - escape_in
            - trap_in
            - tolerance
            - line
            - position
          minItems: 1
        style: form
        explode: false
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameBody'
            example:
              board:
              - '. # . # .'
              - ' # . . . #'
              - '. . C . #'
              - ' # . . . #'
              - '. # . # .'
              moves:
              - col: 0
                row: 2
                side: catcher
              - col: 1
                row: 1
                side: cat
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
              example:
                best_move:
                  col: 2
                  row: 0
                escape_in: null
                fastest_moves:
                - col: 2
                  row: 0
                line:
                - col: 2
                  row: 0
                  side: catcher
                - col: 2
                  row: 2
                  side: cat
                - col: 3
                  row: 2
                  side: catcher
                - col: 2
                  row: 3
                  side: cat
                - col: 2
                  row: 4
                  side: catcher
                - col: 3
                  row: 3
                  side: cat
                - col: 4
                  row: 4
                  side: catcher
                - col: 2
                  row: 3
                  side: cat
                - col: 2
                  row: 1
                  side: catcher
                proved: true
                search:
                  micros: 90
                  nodes: 40
                tolerance: 0
                trap_in: 8
                unknown_moves: []
                winner: catcher
                winning_moves:
                - col: 2
                  row: 0
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `off_board`: The cell is off the board. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
                off_board:
                  $ref: '#/components/examples/off_board'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /cat/enclosure:
    post:
      tags:
      - Cat positions
      summary: Plan a ring around the cat
      description: A wide ring of cells that runs through the existing walls. Whenever the catcher can win, the catcher can keep the cat off this ring. A ring that needs no walls outside itself is preferred. If the catcher has lost, the ring is the catcher's best try.
      operationId: position_enclosure
      parameters:
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EnclosureRequest'
            example:
              board:
              - '. # . # .'
              - ' # . . . #'
              - '. . C . #'
              - ' # . . . #'
              - '. # . # .'
              moves:
              - col: 0
                row: 2
                side: catcher
              - col: 1
                row: 1
                side: cat
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Enclosure'
              example:
                best_move:
                  col: 2
                  row: 0
                gaps:
                - col: 2
                  row: 0
                - col: 4
                  row: 0
                - col: 4
                  row: 4
                - col: 2
                  row: 4
                holds: true
                proved: true
                ring:
                - col: 1
                  row: 0
                - col: 2
                  row: 0
                - col: 3
                  row: 0
                - col: 4
                  row: 0
                - col: 4
                  row: 1
                - col: 4
                  row: 2
                - col: 4
                  row: 3
                - col: 4
                  row: 4
                - col: 3
                  row: 4
                - col: 2
                  row: 4
                - col: 1
                  row: 4
                - col: 0
                  row: 3
                - col: 0
                  row: 2
                - col: 0
                  row: 1
                ring_only: true
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `off_board`: The cell is off the board. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
                off_board:
                  $ref: '#/components/examples/off_board'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /cat/review:
    post:
      tags:
      - Cat positions
      summary: Review the game
      description: Who was winning after each move of a finished or running game, which moves gave a win away, and what was better.
      operationId: position_review
      parameters:
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameBody'
            example:
              board:
              - '. # . # .'
              - ' # . . . #'
              - '. . C . #'
              - ' # . . . #'
              - '. # . # .'
              moves:
              - col: 0
                row: 2
                side: catcher
              - col: 1
                row: 1
                side: cat
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
              example:
                moves:
                - better: null
                  col: 0
                  escape_in: null
                  mistake: false
                  row: 2
                  side: catcher
                  trap_in: 8
                  winner_after: catcher
                - better: null
                  col: 1
                  escape_in: null
                  mistake: false
                  row: 1
                  side: cat
                  trap_in: 8
                  winner_after: catcher
                proved: true
                winner_at_start: catcher
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `off_board`: The cell is off the board. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
                off_board:
                  $ref: '#/components/examples/off_board'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /cat/par:
    post:
      tags:
      - Cat positions
      summary: Find the fewest walls that win
      description: Par is the fewest walls that beat one given cat. The cat's strategy is `opponent` if the server plays the cat, and otherwise `shortest_path`. A win against every possible cat may need far more walls. If the cat is to move, it moves first. `max_walls` is ignored.
      operationId: position_par
      parameters:
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameBody'
            example:
              board:
              - '. # . # .'
              - ' # . . . #'
              - '. . C . #'
              - ' # . . . #'
              - '. # . # .'
              moves:
              - col: 0
                row: 2
                side: catcher
              - col: 1
                row: 1
                side: cat
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Par'
              example:
                at_least: 8
                at_most: 8
                proved: true
                walls:
                - col: 2
                  row: 0
                - col: 1
                  row: 3
                - col: 2
                  row: 4
                - col: 4
                  row: 4
                - col: 3
                  row: 1
                - col: 3
                  row: 2
                - col: 2
                  row: 2
                - col: 1
                  row: 1
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `off_board`: The cell is off the board. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
                off_board:
                  $ref: '#/components/examples/off_board'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /cat/proof:
    post:
      tags:
      - Cat positions
      summary: Prove who wins
      description: The winner, with lemmas that a short program, such as `nimcat check`, can verify without a search. A proof of more than 200,000 lemmas is refused with `limit_exceeded`.
      operationId: position_proof
      parameters:
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameBody'
            example:
              board:
              - '. # . # .'
              - ' # . . . #'
              - '. . C . #'
              - ' # . . . #'
              - '. # . # .'
              moves:
              - col: 0
                row: 2
                side: catcher
              - col: 1
                row: 1
                side: cat
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proof'
              example:
                lemmas:
                - answers: []
                  cat:
                    col: 3
                    row: 1
                - answers:
                  - step:
                      col: 3
                      row: 1
                    then: 0
                    wall:
                      col: 4
                      row: 0
                  cat:
                    col: 2
                    row: 1
                - answers: []
                  cat:
                    col: 1
                    row: 2
                - answers: []
                  cat:
                    col: 3
                    row: 2
                - answers: []
                  cat:
                    col: 1
                    row: 3
                - answers: []
                  cat:
                    col: 2
                    row: 3
                - answers:
                  - step:
                      col: 3
                      row: 2
                    then: 3
                    wall:
                      col: 3
                      row: 1
                  - step:
                      col: 1
                      row: 3
                    then: 4
                    wall:
                      col: 2
                      row: 4
                  - step:
                      col: 2
                      row: 3
                    then: 5
                    wall:
                      col: 2
                      row: 4
                  cat:
                    col: 2
                    row: 2
                - answers:
                  - step:
                      col: 2
                      row: 1
                    then: 1
                    wall:
                      col: 3
                      row: 2
                  - step:
                      col: 1
                      row: 2
                    then: 2
                    wall:
                      col: 1
                      row: 3
                  - step:
                      col: 2
                      row: 2
                    then: 6
                    wall:
                      col: 3
                      row: 3
                  cat:
                    col: 1
                    row: 1
                move:
                  col: 2
                  row: 0
                position:
                  cat:
                    col: 1
                    row: 1
                  cols: 5
                  rows: 5
                  to_move: catcher
                  walls:
                  - col: 1
                    row: 0
                  - col: 3
                    row: 0
                  - col: 0
                    row: 1
                  - col: 4
                    row: 1
                  - col: 0
                    row: 2
                  - col: 4
                    row: 2
                  - col: 0
                    row: 3
                  - col: 4
                    row: 3
                  - col: 1
                    row: 4
                  - col: 3
                    row: 4
                proved: true
                winner: catcher
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `off_board`: The cell is off the board. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
                off_board:
                  $ref: '#/components/examples/off_board'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /cat/board.svg:
    post:
      tags:
      - Cat positions
      summary: Draw the board as a picture
      description: The picture follows the viewer's light or dark theme.
      operationId: position_svg
      parameters:
      - name: overlay
        in: query
        description: |-
          `analysis` puts a dot on each winning move. `enclosure` draws the catcher's ring around the cat, dashed unless
          the ring is proved to hold the cat. Both put a star on the best move.
        required: false
        schema:
          oneOf:
          - type: string
            description: Which answer to mark on the picture of a board.
            enum:
            - analysis
            - enclosure
          - type: 'null'
      - name: budget_ms
        in: query
        description: |-
          How long the search may run, in milliseconds. On a cat route, what is not proved in time is `unknown` or
          `null`. A Nim route answers `limit_exceeded` if time runs out before it has the verdict or the values.
        required: false
        schema:
          type:
          - integer
          - 'null'
          format: int32
          default: 2000
          maximum: 30000
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameBody'
            example:
              board:
              - '. # . # .'
              - ' # . . . #'
              - '. . C . #'
              - ' # . . . #'
              - '. # . # .'
        required: true
      responses:
        '200':
          description: The picture.
          content:
            image/svg+xml:
              schema:
                type: string
              example: <svg xmlns="http://www.w3.org/2000/svg">…</svg>
        '400':
          description: '`malformed_json`: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '413':
          description: '`body_too_large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_too_large:
                  $ref: '#/components/examples/body_too_large'
        '415':
          description: '`unsupported_encoding`: The body is compressed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsupported_encoding:
                  $ref: '#/components/examples/unsupported_encoding'
        '422':
          description: '`invalid_input`: The input is not valid. `off_board`: The cell is off the board. `limit_exceeded`: The input is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
                limit_exceeded:
                  $ref: '#/components/examples/limit_exceeded'
                off_board:
                  $ref: '#/components/examples/off_board'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /healthz:
    get:
      tags:
      - Service
      summary: Check that the process is alive
      description: Answers whenever the server is up.
      operationId: health
      responses:
        '200':
          description: The server is up.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
                version: 0.1.0
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '422':
          description: '`invalid_input`: The input is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /readyz:
    get:
      tags:
      - Service
      summary: Check that the server wants traffic
      description: Fails with 503 once the server has been told to stop. It does not fail when the session store is down. Otherwise a load balancer would drop every replica, and the routes that need no store would fail too.
      operationId: ready
      responses:
        '200':
          description: The server is ready.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Readiness'
              example:
                status: ready
                store_up: true
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '422':
          description: '`invalid_input`: The input is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /metrics:
    get:
      tags:
      - Service
      summary: Get the metrics
      description: Requests, sessions and the solver, for Prometheus.
      operationId: metrics
      responses:
        '200':
          description: The metrics.
          content:
            text/plain:
              schema:
                type: string
              example: |
                # TYPE nimcat_sessions gauge
                nimcat_sessions 3
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '422':
          description: '`invalid_input`: The input is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
  /openapi.yaml:
    get:
      tags:
      - Service
      summary: Get this document
      description: '`/docs` shows it as an interactive page.'
      operationId: openapi
      responses:
        '200':
          description: The OpenAPI document.
          content:
            application/yaml:
              schema:
                type: object
              example:
                openapi: 3.1.0
        '408':
          description: '`body_timeout`: The request came too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                body_timeout:
                  $ref: '#/components/examples/body_timeout'
        '422':
          description: '`invalid_input`: The input is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_input:
                  $ref: '#/components/examples/invalid_input'
        '429':
          description: '`rate_limited`: Too many requests.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '500':
          description: '`internal`: The server failed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                internal:
                  $ref: '#/components/examples/internal'
        '503':
          description: '`busy`: The server is busy.'
          headers:
            Retry-After:
              schema:
                type: string
              description: Seconds to wait before trying again.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                busy:
                  $ref: '#/components/examples/busy'
components:
  schemas:
    Analysis:
      type: object
      description: The reply has every field but `position`, unless the query names the `fields` that it wants.
      required:
      - proved
      properties:
        winner:
          $ref: '#/components/schemas/Winner'
        proved:
          type: boolean
          description: Whether the search finished. If it did, no field is `null` or `unknown` for lack of time.
        search:
          $ref: '#/components/schemas/Search'
        best_move:
          oneOf:
          - $ref: '#/components/schemas/Cell'
            description: The move that the strategy `perfect` plays. `null` if the game is over.
          - type: 'null'
        winning_moves:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: Every move proved to win for the side to move, in row order.
        unknown_moves:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The moves that were not settled in time.
        fastest_moves:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Cell'
          description: |-
            Every move of the winner that keeps to `trap_in` or `escape_in`, in row order. `null` if neither is known, if
            the loser is to move, or if the game is over.
        escape_in:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            The fewest steps in which the cat can force its way out. `null` if it cannot, or not before the catcher has
            placed the last of `max_walls`.
          minimum: 0
        trap_in:
          type:
          - integer
          - 'null'
          description: |-
            The fewest walls with which the catcher can leave the cat without a step, however the cat plays. This number is
            known when it is at most 8, or when the cat is shut into at most 16 cells. Otherwise, or if the cat wins, it is
            `null`.
          minimum: 0
        tolerance:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            The most steps that the cat could take unanswered, with the catcher then moving and still winning.
            `null` if the cat wins or has no way out.
          minimum: 0
        line:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Move'
          description: |-
            The moves that follow if `perfect` plays both sides, until the cat has escaped or has no way out. With
            `max_walls`, they run to the end of the game.
        position:
          $ref: '#/components/schemas/Position'
          description: The position that was analysed, which is the one after `moves`.
    Answer:
      type: object
      description: The catcher's answer to a step.
      required:
      - step
      - wall
      - then
      properties:
        step:
          $ref: '#/components/schemas/Cell'
        wall:
          oneOf:
          - $ref: '#/components/schemas/Cell'
            description: The wall that the catcher plays, or `null` if any wall will do.
          - type: 'null'
        then:
          type: integer
          format: int32
          description: The index of the lemma that holds after the step and the wall.
          minimum: 0
    CalendarMove:
      type: object
      description: Push stones from one cell to the next cell right or down.
      required:
      - from
      - to
      - count
      properties:
        from:
          $ref: '#/components/schemas/GridCell'
        to:
          $ref: '#/components/schemas/GridCell'
        count:
          $ref: '#/components/schemas/Count'
    CalendarVerdict:
      type: object
      required:
      - game
      - winner
      - verdict
      - terminal
      - nim_sum
      - best_move
      - winning_moves
      - complete
      - explanation
      properties:
        game:
          type: string
          description: The game's name.
          enum:
          - calendar
        winner:
          $ref: '#/components/schemas/Player'
        verdict:
          type: string
          description: The same fact as `winner`, in the word that the game's contest problem uses.
          enum:
          - win
          - lose
        terminal:
          type: boolean
          description: Whether the game is over, because no move exists.
        nim_sum:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
          - type: 'null'
          description: The xor that decides the game, or `null` if no xor does. It can be larger than 10^18.
        best_move:
          oneOf:
          - $ref: '#/components/schemas/CalendarMove'
          - type: 'null'
          description: A winning move, if there is one. Otherwise it is the move of the fewest stones allowed, from the largest heap or cell that has a move. It is `null` only when `terminal` is true.
        winning_moves:
          type: array
          items:
            $ref: '#/components/schemas/CalendarMove'
          description: The winning moves, ordered by their indices. The list holds at most `limit` moves, and at most 1,000,000 numbers in all.
        complete:
          type: boolean
          description: Whether `winning_moves` holds every winning move.
        explanation:
          type: string
          description: Reasoning that can be checked by hand.
        after:
          oneOf:
          - $ref: '#/components/schemas/Rows'
          - type: 'null'
          description: Present with `?after=true`. It is the position that `best_move` leaves, or `null` if there is no move.
    CatMove:
      type: object
      description: One step of the cat.
      required:
      - from
      - to
      - direction
      properties:
        from:
          $ref: '#/components/schemas/Cell'
        to:
          $ref: '#/components/schemas/Cell'
        direction:
          $ref: '#/components/schemas/Direction'
    CatVerdict:
      type: object
      required:
      - winner
      - proved
      - search
      properties:
        winner:
          $ref: '#/components/schemas/Winner'
        proved:
          type: boolean
          description: Whether the search finished.
        search:
          $ref: '#/components/schemas/Search'
    Cell:
      type: object
      description: A cell. Row 0 is at the top, and odd rows sit half a cell to the right.
      required:
      - row
      - col
      properties:
        row:
          type: integer
          format: int32
          minimum: 0
        col:
          type: integer
          format: int32
          minimum: 0
    CellInput:
      type: object
      description: A cell. Row 0 is at the top, and odd rows sit half a cell to the right.
      required:
      - row
      - col
      properties:
        row:
          $ref: '#/components/schemas/WholeNumber'
        col:
          $ref: '#/components/schemas/WholeNumber'
      additionalProperties: false
    CellTake:
      type: object
      description: The stones that a move takes from one cell of its row.
      required:
      - col
      - take
      properties:
        col:
          type: integer
          format: int32
          minimum: 0
        take:
          $ref: '#/components/schemas/Count'
    ChosenMove:
      type: object
      required:
      - move
      - proved
      properties:
        move:
          oneOf:
          - $ref: '#/components/schemas/Cell'
            description: '`null` if the game is over.'
          - type: 'null'
        proved:
          type: boolean
          description: |-
            Whether a finished search chose the move. It is false for a strategy that does not search. Once the game is
            over, it is true for every strategy.
    ClassicVerdict:
      type: object
      required:
      - game
      - winner
      - verdict
      - terminal
      - nim_sum
      - best_move
      - winning_moves
      - complete
      - explanation
      properties:
        game:
          type: string
          description: The game's name.
          enum:
          - classic
        winner:
          $ref: '#/components/schemas/Player'
        verdict:
          type: string
          description: The same fact as `winner`, in the word that the game's contest problem uses.
          enum:
          - first
          - second
        terminal:
          type: boolean
          description: Whether the game is over, because no move exists.
        nim_sum:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
          - type: 'null'
          description: The xor that decides the game, or `null` if no xor does. It can be larger than 10^18.
        best_move:
          oneOf:
          - $ref: '#/components/schemas/HeapMove'
          - type: 'null'
          description: A winning move, if there is one. Otherwise it is the move of the fewest stones allowed, from the largest heap or cell that has a move. It is `null` only when `terminal` is true.
        winning_moves:
          type: array
          items:
            $ref: '#/components/schemas/HeapMove'
          description: The winning moves, ordered by their indices. The list holds at most `limit` moves, and at most 1,000,000 numbers in all.
        complete:
          type: boolean
          description: Whether `winning_moves` holds every winning move.
        explanation:
          type: string
          description: Reasoning that can be checked by hand.
        after:
          oneOf:
          - $ref: '#/components/schemas/Heaps'
          - type: 'null'
          description: Present with `?after=true`. It is the position that `best_move` leaves, or `null` if there is no move.
    Clock:
      type: object
      description: A game's clock. To show the time left to the side to move, count down from `deadline` minus `now`.
      required:
      - initial_ms
      - increment_ms
      - catcher_ms
      - cat_ms
      - deadline
      - now
      properties:
        initial_ms:
          type: integer
          format: int32
          minimum: 0
        increment_ms:
          type: integer
          format: int32
          minimum: 0
        catcher_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The time that the catcher had left at the last change, or `null` if the server plays the catcher.
          minimum: 0
        cat_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The time that the cat had left at the last change, or `null` if the server plays the cat.
          minimum: 0
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: When the side to move loses. It is `null` until a client has moved, and once the game is over.
        now:
          type: string
          format: date-time
          description: The server's time when it wrote this reply or event.
    ClockInput:
      type: object
      description: The time that each client's side has for the game.
      required:
      - initial_ms
      properties:
        initial_ms:
          $ref: '#/components/schemas/WholeNumber'
          description: The time at the start, from 1,000 (a second) to 86,400,000 (a day).
        increment_ms:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: The time that a side gains after each of its moves, up to 3,600,000 (an hour). The default is 0.
          - type: 'null'
      additionalProperties: false
    Count:
      allOf:
      - maximum: 1000000000000000000
        minimum: 0
        pattern: ^[0-9]+$
      type:
      - integer
      - string
      format: int64
    Cut:
      type: object
      description: Cut one edge.
      required:
      - edge
      properties:
        edge:
          type: integer
          format: int32
          description: The index of the edge in `edges`.
          minimum: 0
    Deal:
      type: string
      description: |-
        The condition that a dealt board must meet. `random` sets none, and `winnable` means that the client's side can
        force a win. Three say how many of the catcher's possible first walls win: all of them for `easy`, more than 12
        but not all for `medium`, and 1 to 12 for `hard`. Two are puzzles. With `only_move`, the client's side is to
        move, and exactly one move wins. With `trap`, the catcher is to move, the cat has a way out, `trap_in` is
        `depth`, and exactly one first wall traps that soon.
      enum:
      - random
      - winnable
      - easy
      - medium
      - hard
      - only_move
      - trap
    Diagram:
      oneOf:
      - type: string
      - type: array
        items:
          type: string
    Direction:
      type: string
      description: The direction from a cell to one of its six neighbours.
      enum:
      - w
      - nw
      - ne
      - e
      - se
      - sw
    Enclosure:
      type: object
      required:
      - ring
      - gaps
      - holds
      - ring_only
      - best_move
      - proved
      properties:
        ring:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: A closed loop around the cat, in order, with no acute corner. Empty when the cat stands on the edge.
        gaps:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The ring's open cells.
        holds:
          type:
          - boolean
          - 'null'
          description: Whether the catcher can keep the cat off the ring. `null` if that was not settled in time.
        ring_only:
          type:
          - boolean
          - 'null'
          description: |-
            Whether walls on the ring alone are enough to keep the cat off it. `null` if that was not settled, as can happen
            with wide rings on boards larger than 11×11.
        best_move:
          oneOf:
          - $ref: '#/components/schemas/Cell'
            description: A wall after which `holds` and `ring_only` stay true if they are true now. `null` unless the catcher is to move.
          - type: 'null'
        proved:
          type: boolean
          description: Whether the search finished.
    EnclosureRequest:
      type: object
      description: A position or a record, and optionally the `ring` of the previous enclosure.
      properties:
        rows:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: 3 to 31. The default is 11.
          - type: 'null'
        cols:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: 3 to 31. The default is 11.
          - type: 'null'
        cat:
          oneOf:
          - $ref: '#/components/schemas/CellInput'
            description: 'The default is the centre: `rows / 2`, `cols / 2`.'
          - type: 'null'
        walls:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/CellInput'
          description: Repeated walls merge.
        board:
          oneOf:
          - $ref: '#/components/schemas/Diagram'
            description: |-
              A diagram, in place of `rows`, `cols`, `cat` and `walls`. `.` or `-` is open, `#` or `x` is a wall, and
              `C` is the cat. Indent either all odd rows or none. Other spaces and blank lines are ignored.
              A diagram may also be a single line. Then groups of marks that have the same length are its rows, and
              n² evenly spaced marks are a square board.
          - type: 'null'
        to_move:
          oneOf:
          - $ref: '#/components/schemas/Side'
            description: Who moves first from this position. The default is `catcher`.
          - type: 'null'
        moves:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/MoveInput'
          description: Both sides' moves, to replay from the position. Only their legality is checked.
        ending:
          oneOf:
          - $ref: '#/components/schemas/Ending'
            description: |-
              How the game ended after `moves`, if it was by resignation or on time. A new session is then over from
              the start. The routes that ask about a position ignore this field.
          - type: 'null'
        win_rule:
          oneOf:
          - $ref: '#/components/schemas/WinRule'
            description: The default is `trapped`.
          - type: 'null'
        max_walls:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: |-
              1 to 8, and only with the `trapped` rule. A catcher who has placed this many walls without winning has
              lost. They count from the position, before `moves`. By default there is no limit.
          - type: 'null'
        play_as:
          oneOf:
          - $ref: '#/components/schemas/PlayAs'
            description: |-
              The client's side. The default is `catcher`. In a session the server plays the other side. If the
              server's side moves first, it moves at once.
          - type: 'null'
        opponent:
          oneOf:
          - $ref: '#/components/schemas/Strategy'
            description: |-
              The server's strategy. The default is `shortest_path`, or `greedy` when the client plays the cat. This
              field is refused if `play_as` is `both`.
          - type: 'null'
        seed:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: |-
              0 to 2^53 − 1. It determines a new session's random walls, unless `walls` or `board` is given. It also
              determines the moves of the strategy `random`, which uses 0 if there is no seed.
          - type: 'null'
        format:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: The version of the record format, which is 1.
          - type: 'null'
        ring:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/CellInput'
          description: The reply keeps this ring for as long as the catcher can keep the cat off it.
      additionalProperties: false
    Ending:
      type: object
      description: The end of a game by resignation or on time.
      required:
      - status
      - winner
      properties:
        status:
          $ref: '#/components/schemas/EndingStatus'
        winner:
          $ref: '#/components/schemas/Side'
      additionalProperties: false
    EndingStatus:
      type: string
      description: The ways to lose a game that the board has not decided.
      enum:
      - resigned
      - timed_out
    EuclidVerdict:
      type: object
      required:
      - game
      - winner
      - verdict
      - terminal
      - nim_sum
      - best_move
      - winning_moves
      - complete
      - explanation
      properties:
        game:
          type: string
          description: The game's name.
          enum:
          - euclid
        winner:
          $ref: '#/components/schemas/Player'
        verdict:
          type: string
          description: The same fact as `winner`, in the word that the game's contest problem uses.
          enum:
          - first
          - second
        terminal:
          type: boolean
          description: Whether the game is over, because no move exists.
        nim_sum:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
          - type: 'null'
          description: The xor that decides the game, or `null` if no xor does. It can be larger than 10^18.
        best_move:
          oneOf:
          - $ref: '#/components/schemas/HeapMove'
          - type: 'null'
          description: A winning move, if there is one. Otherwise it is the move of the fewest stones allowed, from the largest heap or cell that has a move. It is `null` only when `terminal` is true.
        winning_moves:
          type: array
          items:
            $ref: '#/components/schemas/HeapMove'
          description: The winning moves, ordered by their indices. The list holds at most `limit` moves, and at most 1,000,000 numbers in all.
        complete:
          type: boolean
          description: Whether `winning_moves` holds every winning move.
        explanation:
          type: string
          description: Reasoning that can be checked by hand.
        after:
          oneOf:
          - $ref: '#/components/schemas/TwoHeaps'
          - type: 'null'
          description: Present with `?after=true`. It is the position that `best_move` leaves, or `null` if there is no move.
    FibonacciHeap:
      type: object
      description: The heap of Fibonacci Nim.
      required:
      - heap
      properties:
        heap:
          $ref: '#/components/schemas/Count'
        max_take:
          oneOf:
          - $ref: '#/components/schemas/Count'
            description: |-
              The most stones that the next move may take, which is twice what the last move took. The default is `heap` − 1,
              as on the first move of a game.
          - type: 'null'
      additionalProperties: false
    FibonacciMove:
      type: object
      description: Take stones from the heap.
      required:
      - take
      properties:
        take:
          $ref: '#/components/schemas/Count'
    FibonacciVerdict:
      type: object
      required:
      - game
      - winner
      - verdict
      - terminal
      - nim_sum
      - best_move
      - winning_moves
      - complete
      - explanation
      properties:
        game:
          type: string
          description: The game's name.
          enum:
          - fibonacci
        winner:
          $ref: '#/components/schemas/Player'
        verdict:
          type: string
          description: The same fact as `winner`, in the word that the game's contest problem uses.
          enum:
          - first
          - second
        terminal:
          type: boolean
          description: Whether the game is over, because no move exists.
        nim_sum:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
          - type: 'null'
          description: The xor that decides the game, or `null` if no xor does. It can be larger than 10^18.
        best_move:
          oneOf:
          - $ref: '#/components/schemas/FibonacciMove'
          - type: 'null'
          description: A winning move, if there is one. Otherwise it is the move of the fewest stones allowed, from the largest heap or cell that has a move. It is `null` only when `terminal` is true.
        winning_moves:
          type: array
          items:
            $ref: '#/components/schemas/FibonacciMove'
          description: The winning moves, ordered by their indices. The list holds at most `limit` moves, and at most 1,000,000 numbers in all.
        complete:
          type: boolean
          description: Whether `winning_moves` holds every winning move.
        explanation:
          type: string
          description: Reasoning that can be checked by hand.
        after:
          oneOf:
          - $ref: '#/components/schemas/FibonacciHeap'
          - type: 'null'
          description: Present with `?after=true`. It is the position that `best_move` leaves, or `null` if there is no move.
    FileFault:
      type: string
      description: What is wrong with a contest file, for a client that words its own messages.
      enum:
      - not_text
      - not_a_number
      - number_too_large
      - no_numbers
      - too_few_numbers
      - too_many_numbers
      - too_many_cases
      - case_too_large
    GameBody:
      type: object
      description: A position or a record. A record stands for the position after its moves. The game may already be over.
      properties:
        rows:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: 3 to 31. The default is 11.
          - type: 'null'
        cols:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: 3 to 31. The default is 11.
          - type: 'null'
        cat:
          oneOf:
          - $ref: '#/components/schemas/CellInput'
            description: 'The default is the centre: `rows / 2`, `cols / 2`.'
          - type: 'null'
        walls:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/CellInput'
          description: Repeated walls merge.
        board:
          oneOf:
          - $ref: '#/components/schemas/Diagram'
            description: |-
              A diagram, in place of `rows`, `cols`, `cat` and `walls`. `.` or `-` is open, `#` or `x` is a wall, and
              `C` is the cat. Indent either all odd rows or none. Other spaces and blank lines are ignored.
              A diagram may also be a single line. Then groups of marks that have the same length are its rows, and
              n² evenly spaced marks are a square board.
          - type: 'null'
        to_move:
          oneOf:
          - $ref: '#/components/schemas/Side'
            description: Who moves first from this position. The default is `catcher`.
          - type: 'null'
        moves:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/MoveInput'
          description: Both sides' moves, to replay from the position. Only their legality is checked.
        ending:
          oneOf:
          - $ref: '#/components/schemas/Ending'
            description: |-
              How the game ended after `moves`, if it was by resignation or on time. A new session is then over from
              the start. The routes that ask about a position ignore this field.
          - type: 'null'
        win_rule:
          oneOf:
          - $ref: '#/components/schemas/WinRule'
            description: The default is `trapped`.
          - type: 'null'
        max_walls:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: |-
              1 to 8, and only with the `trapped` rule. A catcher who has placed this many walls without winning has
              lost. They count from the position, before `moves`. By default there is no limit.
          - type: 'null'
        play_as:
          oneOf:
          - $ref: '#/components/schemas/PlayAs'
            description: |-
              The client's side. The default is `catcher`. In a session the server plays the other side. If the
              server's side moves first, it moves at once.
          - type: 'null'
        opponent:
          oneOf:
          - $ref: '#/components/schemas/Strategy'
            description: |-
              The server's strategy. The default is `shortest_path`, or `greedy` when the client plays the cat. This
              field is refused if `play_as` is `both`.
          - type: 'null'
        seed:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: |-
              0 to 2^53 − 1. It determines a new session's random walls, unless `walls` or `board` is given. It also
              determines the moves of the strategy `random`, which uses 0 if there is no seed.
          - type: 'null'
        format:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: The version of the record format, which is 1.
          - type: 'null'
      additionalProperties: false
    GameEntry:
      type: object
      required:
      - name
      - title
      - route
      - rules
      - example
      - judge
      properties:
        name:
          type: string
        title:
          type: string
        route:
          type: string
          description: Where to post a position.
        rules:
          type: string
        example:
          type: object
          description: An example of a body to post to `route`.
        judge:
          oneOf:
          - $ref: '#/components/schemas/JudgeEntry'
            description: How to have a contest input file judged. It is `null` if the game reads no such files.
          - type: 'null'
    GameList:
      type: object
      description: Every game that the server judges.
      required:
      - games
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/GameEntry'
    GameRecord:
      type: object
      description: A body for `POST /cat/sessions` that rebuilds a game. `cat`, `walls` and `to_move` describe its start.
      required:
      - format
      - rows
      - cols
      - cat
      - walls
      - to_move
      - moves
      - seed
      - play_as
      - opponent
      - win_rule
      properties:
        format:
          type: integer
          format: int32
          minimum: 0
        rows:
          type: integer
          format: int32
          minimum: 0
        cols:
          type: integer
          format: int32
          minimum: 0
        cat:
          $ref: '#/components/schemas/Cell'
        walls:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
        to_move:
          $ref: '#/components/schemas/Side'
        moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        play_as:
          $ref: '#/components/schemas/PlayAs'
        opponent:
          oneOf:
          - $ref: '#/components/schemas/Strategy'
          - type: 'null'
        win_rule:
          $ref: '#/components/schemas/WinRule'
        max_walls:
          type: integer
          format: int32
          description: Present only if the catcher's walls are limited.
          minimum: 0
        ending:
          $ref: '#/components/schemas/Ending'
          description: Present only if the game ended by resignation or on time.
    GraphMove:
      type: object
      description: Move one token.
      required:
      - token
      - to
      properties:
        token:
          type: integer
          format: int32
          description: The index of the token in `tokens`.
          minimum: 0
        to:
          $ref: '#/components/schemas/GraphTarget'
    GraphTarget:
      description: Either an integer, which is the node that a token moves to, or an array of nodes. With an array, the token is replaced by one on each node, or by none if the array is empty.
      minimum: 0
      items:
        format: int32
        minimum: 0
        type: integer
    GraphVerdict:
      type: object
      required:
      - game
      - winner
      - verdict
      - terminal
      - nim_sum
      - best_move
      - winning_moves
      - complete
      - explanation
      properties:
        game:
          type: string
          description: The game's name.
          enum:
          - graph
        winner:
          $ref: '#/components/schemas/GraphWinner'
        verdict:
          type: string
          description: The same fact as `winner`, in the word that the game's contest problem uses.
          enum:
          - first
          - second
          - draw
        terminal:
          type: boolean
          description: Whether the game is over, because no move exists.
        nim_sum:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
          - type: 'null'
          description: The xor that decides the game, or `null` if no xor does. It can be larger than 10^18.
        best_move:
          oneOf:
          - $ref: '#/components/schemas/GraphMove'
          - type: 'null'
          description: A winning move, if there is one. Otherwise it is the move of the fewest stones allowed, from the largest heap or cell that has a move. It is `null` only when `terminal` is true.
        winning_moves:
          type: array
          items:
            $ref: '#/components/schemas/GraphMove'
          description: The winning moves, ordered by their indices. The list holds at most `limit` moves, and at most 1,000,000 numbers in all.
        complete:
          type: boolean
          description: Whether `winning_moves` holds every winning move.
        explanation:
          type: string
          description: Reasoning that can be checked by hand.
        values:
          type: array
          items:
            $ref: '#/components/schemas/WholeNumber'
          description: The Sprague–Grundy value of each token, if no cycle is within reach. `nim_sum` is their xor.
        node_values:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/WholeNumber'
            - type: 'null'
            description: The value of one node.
          description: Present with `?nodes=true`. It has the Sprague–Grundy value of every node, or `null` for a node that can reach a cycle.
        moves_left:
          type:
          - integer
          - 'null'
          description: Present if the token can reach a cycle. It is the number of moves that the game lasts when the winner ends it as soon as possible and the loser as late as possible, or `null` in a draw. `best_move` plays in that way, and keeps a draw.
        after:
          oneOf:
          - $ref: '#/components/schemas/TokenGraph'
          - type: 'null'
          description: Present with `?after=true`. It is the position that `best_move` leaves, or `null` if there is no move.
    GraphWinner:
      type: string
      description: |-
        The winner. `first` is the player to move, and `second` is the other player. In a `draw`, neither can force a
        win, and the game goes on for ever.
      enum:
      - first
      - second
      - draw
    GridCell:
      type: object
      description: A cell of the grid. Rows and columns are numbered from 0, starting at the top left.
      required:
      - row
      - col
      properties:
        row:
          type: integer
          format: int32
          minimum: 0
        col:
          type: integer
          format: int32
          minimum: 0
    HackenbushVerdict:
      type: object
      required:
      - game
      - winner
      - verdict
      - terminal
      - nim_sum
      - best_move
      - winning_moves
      - complete
      - explanation
      - values
      properties:
        game:
          type: string
          description: The game's name.
          enum:
          - hackenbush
        winner:
          $ref: '#/components/schemas/Player'
        verdict:
          type: string
          description: The same fact as `winner`, in the word that the game's contest problem uses.
          enum:
          - first
          - second
        terminal:
          type: boolean
          description: Whether the game is over, because no move exists.
        nim_sum:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
          - type: 'null'
          description: The xor that decides the game, or `null` if no xor does. It can be larger than 10^18.
        best_move:
          oneOf:
          - $ref: '#/components/schemas/Cut'
          - type: 'null'
          description: A winning move, if there is one. Otherwise it is the move of the fewest stones allowed, from the largest heap or cell that has a move. It is `null` only when `terminal` is true.
        winning_moves:
          type: array
          items:
            $ref: '#/components/schemas/Cut'
          description: The winning moves, ordered by their indices. The list holds at most `limit` moves, and at most 1,000,000 numbers in all.
        complete:
          type: boolean
          description: Whether `winning_moves` holds every winning move.
        explanation:
          type: string
          description: Reasoning that can be checked by hand.
        values:
          type: array
          items:
            $ref: '#/components/schemas/WholeNumber'
          description: 'The value of each thing that stands on the ground once every cycle is fused into one node: first 1 for each loop, and then the value of each branch. `nim_sum` is their xor.'
        after:
          oneOf:
          - $ref: '#/components/schemas/Picture'
          - type: 'null'
          description: Present with `?after=true`. It is the position that `best_move` leaves, or `null` if there is no move.
    Health:
      type: object
      required:
      - status
      - version
      properties:
        status:
          type: string
          description: Always `ok`.
        version:
          type: string
    HeapMove:
      type: object
      description: Take stones from one heap.
      required:
      - heap
      - take
      properties:
        heap:
          type: integer
          format: int32
          description: The index of the heap, from 0.
          minimum: 0
        take:
          $ref: '#/components/schemas/Count'
    HeapValues:
      type: object
      description: The Sprague–Grundy values of consecutive heaps under one rule.
      required:
      - rule
      - from
      - values
      - period
      properties:
        rule:
          $ref: '#/components/schemas/Rule'
          description: The rule in its standard spelling.
        from:
          $ref: '#/components/schemas/Count'
        values:
          type: array
          items:
            $ref: '#/components/schemas/WholeNumber'
          description: The value of heap `from`, of the next heap, and so on.
        period:
          oneOf:
          - $ref: '#/components/schemas/Period'
            description: The period of the values, or `null` if none is proved.
          - type: 'null'
    Heaps:
      type: object
      description: Heaps of stones.
      required:
      - heaps
      properties:
        heaps:
          type: array
          items:
            $ref: '#/components/schemas/Count'
          description: The stones in each heap.
          maxItems: 1000000
      additionalProperties: false
    Hint:
      type: object
      required:
      - move
      - winner
      - proved
      properties:
        move:
          oneOf:
          - $ref: '#/components/schemas/Cell'
            description: '`null` if the game is over.'
          - type: 'null'
        winner:
          $ref: '#/components/schemas/Winner'
        proved:
          type: boolean
          description: Whether the search finished. If not, `move` is the best found in time.
    JoinRequest:
      type: object
      description: How to take the open seat.
      properties:
        key:
          type:
          - string
          - 'null'
          description: |-
            The key that the seat is to have, as 32 random hexadecimal digits. With it, a join whose reply was lost can be
            repeated. By default the server makes the key.
          pattern: ^[0-9a-fA-F]{32}$
      additionalProperties: false
    Joined:
      type: object
      description: The seat that an invitation has taken, and the session after that.
      required:
      - seat
      - session
      properties:
        seat:
          $ref: '#/components/schemas/Seat'
        session:
          $ref: '#/components/schemas/Session'
    JudgeEntry:
      type: object
      required:
      - route
      - problem
      - example
      properties:
        route:
          type: string
          description: Where to post a contest input file of `problem`.
        problem:
          type: string
          description: The contest problem whose input format the route reads by default, or else the game's own name.
        example:
          type: string
          description: A small input file.
    Keys:
      type: object
      description: |-
        The keys to a session. Send a key as `Authorization: Bearer KEY` or `Session-Key: KEY`. A side's key may move,
        undo, resign and agree on a rematch for that side. It is `null` if the server plays that side.
      required:
      - owner
      - catcher
      - cat
      properties:
        owner:
          type: string
          description: The owner's key may do everything but agree on a rematch.
        catcher:
          type:
          - string
          - 'null'
        cat:
          type:
          - string
          - 'null'
    Lemma:
      type: object
      description: |-
        A fact about the cat on one cell that is not on the edge. A lemma has exactly one of `threats`, `answers` and
        `sealed`, from which a checker works out the lemma's set: the cells that must be open, or shut, for the fact to
        hold. A cell is shut if it is a wall or may be treated as one.
      required:
      - cat
      properties:
        cat:
          $ref: '#/components/schemas/Cell'
        threats:
          type: array
          items:
            $ref: '#/components/schemas/Threat'
          description: |-
            While the lemma's set is open, the cat gets out even with the catcher to move. A threat needs its `step` and the
            set of the lemma `then`. No cell may be needed by every threat. The set is every cell that some threat needs.
        answers:
          type: array
          items:
            $ref: '#/components/schemas/Answer'
          description: |-
            While the lemma's set is shut, the cat stays in even with the cat to move. The set holds the cat's neighbours
            that have no answer. Each answer adds the set of its lemma `then`, leaving out the answer's `wall`, this lemma's
            `cat` and that cell's neighbours.
        sealed:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: |-
            While these cells are shut, the cat stays in, because they cut every path from `cat` to the edge. They are the
            lemma's set.
    MatrixMove:
      type: object
      description: Take stones from the cells of one row.
      required:
      - row
      - take
      - cells
      properties:
        row:
          type: integer
          format: int32
          minimum: 0
        take:
          $ref: '#/components/schemas/Count'
          description: The stones taken in all.
        cells:
          type: array
          items:
            $ref: '#/components/schemas/CellTake'
          description: One way to take those stones from as few cells as possible.
    MatrixVerdict:
      type: object
      required:
      - game
      - winner
      - verdict
      - terminal
      - nim_sum
      - best_move
      - winning_moves
      - complete
      - explanation
      properties:
        game:
          type: string
          description: The game's name.
          enum:
          - matrix
        winner:
          $ref: '#/components/schemas/Player'
        verdict:
          type: string
          description: The same fact as `winner`, in the word that the game's contest problem uses.
          enum:
          - Alice
          - Bob
        terminal:
          type: boolean
          description: Whether the game is over, because no move exists.
        nim_sum:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
          - type: 'null'
          description: The xor that decides the game, or `null` if no xor does. It can be larger than 10^18.
        best_move:
          oneOf:
          - $ref: '#/components/schemas/MatrixMove'
          - type: 'null'
          description: A winning move, if there is one. Otherwise it is the move of the fewest stones allowed, from the largest heap or cell that has a move. It is `null` only when `terminal` is true.
        winning_moves:
          type: array
          items:
            $ref: '#/components/schemas/MatrixMove'
          description: The winning moves, ordered by their indices. The list holds at most `limit` moves, and at most 1,000,000 numbers in all.
        complete:
          type: boolean
          description: Whether `winning_moves` holds one move for each row and amount that wins. Any other way to take that amount from that row wins too, and is not listed.
        explanation:
          type: string
          description: Reasoning that can be checked by hand.
        after:
          oneOf:
          - $ref: '#/components/schemas/Rows'
          - type: 'null'
          description: Present with `?after=true`. It is the position that `best_move` leaves, or `null` if there is no move.
    MisereTheory:
      type: string
      description: |-
        What decides a sum under misère play. It is absent under normal play. `tame` rules play like misère Nim on the
        heaps' values, `kayles` follows the theorem of Sibert and Conway, and any other sum needs a `search`.
      enum:
      - tame
      - kayles
      - search
    MisereVerdict:
      type: object
      required:
      - game
      - winner
      - verdict
      - terminal
      - nim_sum
      - best_move
      - winning_moves
      - complete
      - explanation
      properties:
        game:
          type: string
          description: The game's name.
          enum:
          - misere
        winner:
          $ref: '#/components/schemas/Player'
        verdict:
          type: string
          description: The same fact as `winner`, in the word that the game's contest problem uses.
          enum:
          - Alice
          - Bob
        terminal:
          type: boolean
          description: Whether the game is over, because no move exists.
        nim_sum:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
          - type: 'null'
          description: The xor that decides the game, or `null` if no xor does. It can be larger than 10^18.
        best_move:
          oneOf:
          - $ref: '#/components/schemas/HeapMove'
          - type: 'null'
          description: A winning move, if there is one. Otherwise it is the move of the fewest stones allowed, from the largest heap or cell that has a move. It is `null` only when `terminal` is true.
        winning_moves:
          type: array
          items:
            $ref: '#/components/schemas/HeapMove'
          description: The winning moves, ordered by their indices. The list holds at most `limit` moves, and at most 1,000,000 numbers in all.
        complete:
          type: boolean
          description: Whether `winning_moves` holds every winning move.
        explanation:
          type: string
          description: Reasoning that can be checked by hand.
        after:
          oneOf:
          - $ref: '#/components/schemas/Heaps'
          - type: 'null'
          description: Present with `?after=true`. It is the position that `best_move` leaves, or `null` if there is no move.
    MooreHeaps:
      type: object
      description: Heaps of stones, and how many of them a move may take from.
      required:
      - heaps
      - max_heaps
      properties:
        heaps:
          type: array
          items:
            $ref: '#/components/schemas/Count'
          description: The stones in each heap.
          maxItems: 1000
        max_heaps:
          $ref: '#/components/schemas/Count'
          description: How many heaps one move may take from. It must be at least 1, and with 1 the game is classic Nim.
      additionalProperties: false
    MooreMove:
      type: object
      description: Take stones from some heaps.
      required:
      - take
      properties:
        take:
          type: array
          items:
            $ref: '#/components/schemas/Count'
          description: The stones taken from each heap, which is 0 for a heap that the move leaves alone.
    MooreVerdict:
      type: object
      required:
      - game
      - winner
      - verdict
      - terminal
      - nim_sum
      - best_move
      - winning_moves
      - complete
      - explanation
      properties:
        game:
          type: string
          description: The game's name.
          enum:
          - moore
        winner:
          $ref: '#/components/schemas/Player'
        verdict:
          type: string
          description: The same fact as `winner`, in the word that the game's contest problem uses.
          enum:
          - first
          - second
        terminal:
          type: boolean
          description: Whether the game is over, because no move exists.
        nim_sum:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
          - type: 'null'
          description: The xor that decides the game, or `null` if no xor does. It can be larger than 10^18.
        best_move:
          oneOf:
          - $ref: '#/components/schemas/MooreMove'
          - type: 'null'
          description: A winning move, if there is one. Otherwise it is the move of the fewest stones allowed, from the largest heap or cell that has a move. It is `null` only when `terminal` is true.
        winning_moves:
          type: array
          items:
            $ref: '#/components/schemas/MooreMove'
          description: The winning moves, ordered by their indices. The list holds at most `limit` moves, and at most 1,000,000 numbers in all.
        complete:
          type: boolean
          description: Whether `winning_moves` holds every winning move.
        explanation:
          type: string
          description: Reasoning that can be checked by hand.
        after:
          oneOf:
          - $ref: '#/components/schemas/MooreHeaps'
          - type: 'null'
          description: Present with `?after=true`. It is the position that `best_move` leaves, or `null` if there is no move.
    Move:
      type: object
      description: A wall, or the cell that the cat stepped to.
      required:
      - side
      - row
      - col
      properties:
        side:
          $ref: '#/components/schemas/Side'
        row:
          type: integer
          format: int32
          minimum: 0
        col:
          type: integer
          format: int32
          minimum: 0
    MoveInput:
      type: object
      description: A wall, or the cell that the cat steps to.
      required:
      - row
      - col
      properties:
        side:
          oneOf:
          - $ref: '#/components/schemas/Side'
            description: Defaults to the side whose turn it is.
          - type: 'null'
        row:
          $ref: '#/components/schemas/WholeNumber'
        col:
          $ref: '#/components/schemas/WholeNumber'
      additionalProperties: false
    MoveRequest:
      type: object
      description: |-
        A position or a record, and a strategy. The default of `to_move` is the side that makes the first of `moves`.
        If there are no moves, the default is the strategy's side.
      properties:
        rows:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: 3 to 31. The default is 11.
          - type: 'null'
        cols:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: 3 to 31. The default is 11.
          - type: 'null'
        cat:
          oneOf:
          - $ref: '#/components/schemas/CellInput'
            description: 'The default is the centre: `rows / 2`, `cols / 2`.'
          - type: 'null'
        walls:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/CellInput'
          description: Repeated walls merge.
        board:
          oneOf:
          - $ref: '#/components/schemas/Diagram'
            description: |-
              A diagram, in place of `rows`, `cols`, `cat` and `walls`. `.` or `-` is open, `#` or `x` is a wall, and
              `C` is the cat. Indent either all odd rows or none. Other spaces and blank lines are ignored.
              A diagram may also be a single line. Then groups of marks that have the same length are its rows, and
              n² evenly spaced marks are a square board.
          - type: 'null'
        to_move:
          oneOf:
          - $ref: '#/components/schemas/Side'
            description: Who moves first from this position. The default is `catcher`.
          - type: 'null'
        moves:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/MoveInput'
          description: Both sides' moves, to replay from the position. Only their legality is checked.
        ending:
          oneOf:
          - $ref: '#/components/schemas/Ending'
            description: |-
              How the game ended after `moves`, if it was by resignation or on time. A new session is then over from
              the start. The routes that ask about a position ignore this field.
          - type: 'null'
        win_rule:
          oneOf:
          - $ref: '#/components/schemas/WinRule'
            description: The default is `trapped`.
          - type: 'null'
        max_walls:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: |-
              1 to 8, and only with the `trapped` rule. A catcher who has placed this many walls without winning has
              lost. They count from the position, before `moves`. By default there is no limit.
          - type: 'null'
        play_as:
          oneOf:
          - $ref: '#/components/schemas/PlayAs'
            description: |-
              The client's side. The default is `catcher`. In a session the server plays the other side. If the
              server's side moves first, it moves at once.
          - type: 'null'
        opponent:
          oneOf:
          - $ref: '#/components/schemas/Strategy'
            description: |-
              The server's strategy. The default is `shortest_path`, or `greedy` when the client plays the cat. This
              field is refused if `play_as` is `both`.
          - type: 'null'
        seed:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: |-
              0 to 2^53 − 1. It determines a new session's random walls, unless `walls` or `board` is given. It also
              determines the moves of the strategy `random`, which uses 0 if there is no seed.
          - type: 'null'
        format:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: The version of the record format, which is 1.
          - type: 'null'
        strategy:
          oneOf:
          - $ref: '#/components/schemas/Strategy'
            description: The default is `perfect`.
          - type: 'null'
        heading:
          oneOf:
          - $ref: '#/components/schemas/Direction'
            description: |-
              For `wall_follower`: the direction of the cat's last step. The default is the direction of its last step in
              `moves`, or `se` if it has made none.
          - type: 'null'
      additionalProperties: false
    NewSession:
      type: object
      description: A position and the options of a game, or a record. Without `walls` or `board`, the server deals random walls.
      properties:
        rows:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: 3 to 31. The default is 11.
          - type: 'null'
        cols:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: 3 to 31. The default is 11.
          - type: 'null'
        cat:
          oneOf:
          - $ref: '#/components/schemas/CellInput'
            description: 'The default is the centre: `rows / 2`, `cols / 2`.'
          - type: 'null'
        walls:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/CellInput'
          description: Repeated walls merge.
        board:
          oneOf:
          - $ref: '#/components/schemas/Diagram'
            description: |-
              A diagram, in place of `rows`, `cols`, `cat` and `walls`. `.` or `-` is open, `#` or `x` is a wall, and
              `C` is the cat. Indent either all odd rows or none. Other spaces and blank lines are ignored.
              A diagram may also be a single line. Then groups of marks that have the same length are its rows, and
              n² evenly spaced marks are a square board.
          - type: 'null'
        to_move:
          oneOf:
          - $ref: '#/components/schemas/Side'
            description: Who moves first from this position. The default is `catcher`.
          - type: 'null'
        moves:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/MoveInput'
          description: Both sides' moves, to replay from the position. Only their legality is checked.
        ending:
          oneOf:
          - $ref: '#/components/schemas/Ending'
            description: |-
              How the game ended after `moves`, if it was by resignation or on time. A new session is then over from
              the start. The routes that ask about a position ignore this field.
          - type: 'null'
        win_rule:
          oneOf:
          - $ref: '#/components/schemas/WinRule'
            description: The default is `trapped`.
          - type: 'null'
        max_walls:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: |-
              1 to 8, and only with the `trapped` rule. A catcher who has placed this many walls without winning has
              lost. They count from the position, before `moves`. By default there is no limit.
          - type: 'null'
        play_as:
          oneOf:
          - $ref: '#/components/schemas/PlayAs'
            description: |-
              The client's side. The default is `catcher`. In a session the server plays the other side. If the
              server's side moves first, it moves at once.
          - type: 'null'
        opponent:
          oneOf:
          - $ref: '#/components/schemas/Strategy'
            description: |-
              The server's strategy. The default is `shortest_path`, or `greedy` when the client plays the cat. This
              field is refused if `play_as` is `both`.
          - type: 'null'
        seed:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: |-
              0 to 2^53 − 1. It determines a new session's random walls, unless `walls` or `board` is given. It also
              determines the moves of the strategy `random`, which uses 0 if there is no seed.
          - type: 'null'
        format:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: The version of the record format, which is 1.
          - type: 'null'
        wall_count:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: |-
              The number of random walls. The default is 8, or a quarter of the cells if that is fewer. A puzzle's default
              is a number that nearly always gives one. Refused together with `walls` or `board`.
          - type: 'null'
        deal:
          oneOf:
          - $ref: '#/components/schemas/Deal'
            description: |-
              The default is `random`. The other deals need a board of at most 11×11, and `easy`, `medium` and `hard` need
              the client to play the catcher and to move first. Refused together with `walls` or `board`.

              With `only_move` and `trap`, `opponent` defaults to `perfect`. With `only_move`, `to_move` defaults to the
              client's side. `trap` needs the `trapped` rule, refuses a weaker cat, and sets `max_walls` to `depth`.
          - type: 'null'
        depth:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
            description: 'Only for the deal `trap`: the number of walls that the fastest trap takes, from 2 to 8. The default is 4.'
          - type: 'null'
        keys:
          type:
          - boolean
          - 'null'
          description: |-
            If true, the reply has `keys`, and a request needs one of those keys to change the session. The id alone is
            still enough to read and watch the session. The default is false.
        ranked:
          type:
          - boolean
          - 'null'
          description: |-
            If true, the session has keys, and `moves`, `ending`, undo and restart are refused. Every question to the
            solver about the session is also refused until the game is over. The default is true with `clock` or
            `invite`, and otherwise false.
        clock:
          oneOf:
          - $ref: '#/components/schemas/ClockInput'
            description: A side that runs out of time loses. A game with a clock is always ranked.
          - type: 'null'
        invite:
          oneOf:
          - $ref: '#/components/schemas/Side'
            description: |-
              The side to keep open for an invited player. It needs `play_as` set to `both`. The session has no owner, and
              in place of `keys` the reply has the creator's `seat` and the `invitation`.
          - type: 'null'
      additionalProperties: false
    Par:
      type: object
      description: Bounds on par, which is the fewest walls that beat one given strategy of the cat.
      required:
      - at_least
      - at_most
      - proved
      - walls
      properties:
        at_least:
          type:
          - integer
          - 'null'
          description: No win takes fewer walls. `null` if the cat is proved unbeatable.
          minimum: 0
        at_most:
          type:
          - integer
          - 'null'
          description: The number of `walls`. `null` if no win was found.
          minimum: 0
        proved:
          type: boolean
          description: Whether the two bounds meet, or the cat is proved unbeatable.
        walls:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The shortest win that was found. Posted in order, these walls beat the given strategy.
    Period:
      type: object
      description: |-
        From heap `start` on, the values repeat every `length` heaps. Both numbers are the smallest for which that
        holds.
      required:
      - start
      - length
      properties:
        start:
          $ref: '#/components/schemas/WholeNumber'
        length:
          $ref: '#/components/schemas/WholeNumber'
    Picture:
      type: object
      description: A graph that stands on the ground.
      required:
      - edges
      properties:
        edges:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
              minimum: 0
          description: |-
            The two nodes of each edge, for up to 1,000,000 edges. Nodes may have any numbers below 2^32. Loops and parallel
            edges are allowed. In `after`, the edges that fell are left out.
          maxItems: 1000000
        ground:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            minimum: 0
          description: The nodes on the ground. The default is `[0]`.
          maxItems: 1000000
      additionalProperties: false
    PlayAs:
      type: string
      description: The side that the client plays. With `both`, two people share the session and the server plays nobody.
      enum:
      - catcher
      - cat
      - both
    Player:
      type: string
      description: The winner. `first` is the player to move, and `second` is the other player.
      enum:
      - first
      - second
    Position:
      type: object
      description: A position, in a form that can be posted as the body of a request.
      required:
      - rows
      - cols
      - cat
      - walls
      - to_move
      properties:
        rows:
          type: integer
          format: int32
          minimum: 0
        cols:
          type: integer
          format: int32
          minimum: 0
        cat:
          $ref: '#/components/schemas/Cell'
        walls:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
        to_move:
          $ref: '#/components/schemas/Side'
        max_walls:
          type: integer
          format: int32
          description: |-
            The walls that the catcher has left. Present only if the game limits them. It is 0 once they are used up,
            and such a position cannot be posted.
          minimum: 0
    Problem:
      type: object
      description: An error, as RFC 9457 describes it.
      required:
      - type
      - title
      - status
      - detail
      - code
      properties:
        type:
          type: string
          description: A URI made from `code`.
        title:
          type: string
        status:
          type: integer
          format: int32
          minimum: 0
        detail:
          type: string
          description: The cause and the fix.
        code:
          $ref: '#/components/schemas/ProblemCode'
        pointer:
          type: string
          description: A JSON pointer to the field at fault.
        line:
          type: integer
          format: int64
          description: The line at fault in text input, counted from 1.
          minimum: 0
        fault:
          $ref: '#/components/schemas/FileFault'
    ProblemCode:
      type: string
      description: A stable name for what went wrong.
      enum:
      - malformed_json
      - malformed_header
      - key_required
      - not_your_seat
      - not_found
      - session_not_found
      - method_not_allowed
      - body_timeout
      - cell_occupied
      - not_adjacent
      - not_your_turn
      - game_over
      - game_not_over
      - nothing_to_undo
      - seat_open
      - seat_taken
      - ranked_game
      - version_mismatch
      - body_too_large
      - unsupported_encoding
      - invalid_input
      - off_board
      - limit_exceeded
      - no_such_deal
      - idempotency_key_reused
      - rate_limited
      - internal
      - busy
      - too_many_sessions
      - store_unavailable
    Proof:
      type: object
      description: Who wins, with a proof that `nimcat check` verifies.
      required:
      - position
      - winner
      - proved
      - move
      - lemmas
      properties:
        position:
          $ref: '#/components/schemas/Position'
        winner:
          $ref: '#/components/schemas/Winner'
        proved:
          type: boolean
          description: Whether the search finished within its budget.
        move:
          oneOf:
          - $ref: '#/components/schemas/Cell'
            description: The winner's first move, or `null` if the winner is not to move.
          - type: 'null'
        lemmas:
          type: array
          items:
            $ref: '#/components/schemas/Lemma'
          description: |-
            The steps of the proof. Each lemma cites only earlier ones, and the last is the claim. An unproved or finished
            position has no lemmas.
    Readiness:
      type: object
      required:
      - status
      - store_up
      properties:
        status:
          type: string
          description: Always `ready`.
        store_up:
          type: boolean
          description: Whether the session store answers and takes writes. If it does not, only the routes under `/cat/sessions` fail.
    Rematch:
      type: object
      description: The rematch of a finished game of two people. Both fields are `null` until a side offers one.
      required:
      - offered_by
      - id
      properties:
        offered_by:
          oneOf:
          - $ref: '#/components/schemas/Side'
            description: The side that offered first. It stays once the other side has accepted.
          - type: 'null'
        id:
          type:
          - string
          - 'null'
          format: uuid
          description: The new session, once both sides have agreed. In it, each key plays the other side.
    Resignation:
      type: object
      description: Who resigns.
      properties:
        side:
          oneOf:
          - $ref: '#/components/schemas/Side'
            description: The default is the side of the key, or else the client's side. It must be given if it could be either.
          - type: 'null'
      additionalProperties: false
    Review:
      type: object
      required:
      - winner_at_start
      - moves
      - proved
      properties:
        winner_at_start:
          $ref: '#/components/schemas/Winner'
        moves:
          type: array
          items:
            $ref: '#/components/schemas/ReviewedMove'
        proved:
          type: boolean
          description: Whether the search finished. If it did, no field is `null` or `unknown` for lack of time.
    ReviewedMove:
      type: object
      required:
      - side
      - row
      - col
      - winner_after
      - mistake
      - better
      - escape_in
      - trap_in
      properties:
        side:
          $ref: '#/components/schemas/Side'
        row:
          type: integer
          format: int32
          minimum: 0
        col:
          type: integer
          format: int32
          minimum: 0
        winner_after:
          $ref: '#/components/schemas/Winner'
        mistake:
          type:
          - boolean
          - 'null'
          description: Whether the move gave away a forced win. `null` if that was not settled in time.
        better:
          oneOf:
          - $ref: '#/components/schemas/Cell'
            description: After a mistake, a move that would have kept the win.
          - type: 'null'
        escape_in:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            As in an analysis of the position after the move. Unless the review is `proved`,
            `null` may also mean that time ran out.
          minimum: 0
        trap_in:
          type:
          - integer
          - 'null'
          description: |-
            As in an analysis of the position after the move. Unless the review is `proved`,
            `null` may also mean that time ran out.
          minimum: 0
    Rows:
      type: object
      description: A grid of stones.
      required:
      - rows
      properties:
        rows:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/WholeNumber'
          description: |-
            The stones in each cell, row by row. The rows must be of equal length, with up to 1,000,000 cells in all. A cell
            may hold up to 10^18 stones in a request. In a reply, the position `after` a move may have more.
      additionalProperties: false
    Rule:
      type: string
      description: 'The rule of a heap: `nim`, `bash:3` (take 1 to 3), `subtraction:1,3,4`, `subtraction:2-200`, `subtraction:primes`, `fraction:3` (take up to a third), an octal code such as `0.137` or `4.0`, `half`, `lasker`, `kayles`, `dawson` or `grundy`. A subtraction set has up to 1000 entries. Each is a number or a range of up to 1000000 stones, or an endless set: `primes`, `squares`, `fibonacci` or `powers-of-K`, such as `powers-of-2`. A set that is one range alone may take up to 10^18. An octal code has up to 32 digits after the point.'
      examples:
      - kayles
      - bash:3
      - subtraction:1,3,4
      - '0.137'
    RuledHeap:
      type: object
      required:
      - rule
      - size
      properties:
        rule:
          $ref: '#/components/schemas/Rule'
        size:
          $ref: '#/components/schemas/Count'
      additionalProperties: false
    RuledHeaps:
      type: object
      description: Heaps that each follow a rule.
      required:
      - heaps
      properties:
        rule:
          $ref: '#/components/schemas/Rule'
          description: The rule of the heaps that are given as plain sizes.
        misere:
          type: boolean
          description: If this is true, whoever moves last loses. The default is false.
        heaps:
          type: array
          items:
            $ref: '#/components/schemas/SumHeap'
          description: |-
            Up to 1,000,000 heaps, under up to 1,000 different rules. In a verdict's `after`, the heap in which the move was
            made is replaced by the heaps that the move leaves.
      additionalProperties: false
    Search:
      type: object
      description: What a search cost.
      required:
      - nodes
      - micros
      properties:
        nodes:
          type: integer
          format: int64
          description: The positions searched.
          minimum: 0
        micros:
          type: integer
          format: int64
          minimum: 0
    Seat:
      type: object
      description: A player's side in a game with an invitation, and the key to that side.
      required:
      - side
      - key
      properties:
        side:
          $ref: '#/components/schemas/Side'
        key:
          type: string
          description: 'Send it as `Authorization: Bearer KEY` or `Session-Key: KEY`.'
    Session:
      type: object
      description: A game in progress or finished.
      required:
      - id
      - version
      - etag
      - status
      - winner
      - to_move
      - rows
      - cols
      - cat
      - walls
      - board
      - moves
      - move_times_ms
      - cat_steps
      - seed
      - deal
      - play_as
      - opponent
      - win_rule
      - max_walls
      - created_at
      - ended_at
      - expires_at
      - clock
      - open_seat
      - rematch
      - keyed
      - ranked
      - walls_used
      properties:
        id:
          type: string
          format: uuid
          description: Whoever has the id can read the game, and can also play it unless the session is `keyed`.
        version:
          type: integer
          format: int64
          description: Starts at 0, and rises by one with each request that changes the session, and with a time-out.
          minimum: 0
        etag:
          type: string
          description: The `ETag` of this state without its quotes, for a client that got the session from an event.
        status:
          $ref: '#/components/schemas/Status'
        winner:
          oneOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
        to_move:
          oneOf:
          - $ref: '#/components/schemas/Side'
            description: '`null` once the game is over.'
          - type: 'null'
        rows:
          type: integer
          format: int32
          minimum: 0
        cols:
          type: integer
          format: int32
          minimum: 0
        cat:
          $ref: '#/components/schemas/Cell'
        walls:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: Every wall, in row order.
        board:
          type: array
          items:
            type: string
          description: The board as a diagram, with one string for each row.
        moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
        move_times_ms:
          type: array
          items:
            type:
            - integer
            - 'null'
            format: int64
            minimum: 0
          description: |-
            For each of `moves`, the milliseconds from `created_at` until it was made. It is `null` for a move that was
            replayed from a record, and for every move if `created_at` is `null`.
        cat_steps:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The cat's open neighbours, clockwise from the west.
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        deal:
          oneOf:
          - $ref: '#/components/schemas/Deal'
            description: '`null` if the walls were given.'
          - type: 'null'
        play_as:
          $ref: '#/components/schemas/PlayAs'
        opponent:
          oneOf:
          - $ref: '#/components/schemas/Strategy'
          - type: 'null'
        win_rule:
          $ref: '#/components/schemas/WinRule'
        max_walls:
          type:
          - integer
          - 'null'
          format: int32
          description: The most walls that the catcher may place, or `null` if there is no limit. `walls_used` counts toward it.
          minimum: 0
        created_at:
          type:
          - string
          - 'null'
          format: date-time
          description: '`null` if the session was stored by a release that kept no times.'
        ended_at:
          type:
          - string
          - 'null'
          format: date-time
          description: '`null` while the game is in play, and if its end was not timed, as in a replayed record.'
        expires_at:
          type: string
          format: date-time
          description: |-
            When the session expires. Each change pushes this time back. While a clock runs, it counts from the
            `deadline`.
        clock:
          oneOf:
          - $ref: '#/components/schemas/Clock'
            description: '`null` in a game without a clock.'
          - type: 'null'
        open_seat:
          oneOf:
          - $ref: '#/components/schemas/Side'
            description: The side that waits for the invited player, or `null` if there is none.
          - type: 'null'
        rematch:
          $ref: '#/components/schemas/Rematch'
        keyed:
          type: boolean
          description: Whether a change needs one of the session's keys.
        ranked:
          type: boolean
          description: |-
            Whether the game is ranked. If so, no move can be taken back, and the server gives no help until the game is
            over.
        walls_used:
          type: integer
          description: How many walls the catcher has placed since the start.
          minimum: 0
        keys:
          $ref: '#/components/schemas/Keys'
          description: Present only in the reply that creates a keyed session without `invite`. The server never shows the keys again.
        seat:
          $ref: '#/components/schemas/Seat'
          description: The creator's seat. Present only in the reply that creates a session with `invite`.
        invitation:
          type: string
          description: |-
            The secret that takes the open seat, for `POST /cat/sessions/{id}/join`. Present only in the reply that creates
            a session with `invite`.
    SessionAnalysis:
      allOf:
      - $ref: '#/components/schemas/Analysis'
      - type: object
        required:
        - version
        properties:
          version:
            type: integer
            description: The session's `version` when the question was asked.
    SessionEnclosure:
      allOf:
      - $ref: '#/components/schemas/Enclosure'
      - type: object
        required:
        - version
        properties:
          version:
            type: integer
            description: The session's `version` when the question was asked.
    SessionHint:
      allOf:
      - $ref: '#/components/schemas/Hint'
      - type: object
        required:
        - version
        properties:
          version:
            type: integer
            description: The session's `version` when the question was asked.
    SessionPar:
      allOf:
      - $ref: '#/components/schemas/Par'
      - type: object
        required:
        - version
        properties:
          version:
            type: integer
            description: The session's `version` when the question was asked.
    SessionProof:
      allOf:
      - $ref: '#/components/schemas/Proof'
      - type: object
        required:
        - version
        properties:
          version:
            type: integer
            description: The session's `version` when the question was asked.
    SessionReview:
      allOf:
      - $ref: '#/components/schemas/Review'
      - type: object
        required:
        - version
        properties:
          version:
            type: integer
            description: The session's `version` when the question was asked.
    Side:
      type: string
      description: The catcher walls one open cell a turn. The cat steps to an open neighbour.
      enum:
      - catcher
      - cat
    StaircaseMove:
      type: object
      description: Push stones one step down.
      required:
      - from
      - to
      - count
      properties:
        from:
          type: integer
          format: int32
          minimum: 0
        to:
          type: integer
          format: int32
          minimum: 0
        count:
          $ref: '#/components/schemas/Count'
    StaircaseVerdict:
      type: object
      required:
      - game
      - winner
      - verdict
      - terminal
      - nim_sum
      - best_move
      - winning_moves
      - complete
      - explanation
      properties:
        game:
          type: string
          description: The game's name.
          enum:
          - staircase
        winner:
          $ref: '#/components/schemas/Player'
        verdict:
          type: string
          description: The same fact as `winner`, in the word that the game's contest problem uses.
          enum:
          - first
          - second
        terminal:
          type: boolean
          description: Whether the game is over, because no move exists.
        nim_sum:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
          - type: 'null'
          description: The xor that decides the game, or `null` if no xor does. It can be larger than 10^18.
        best_move:
          oneOf:
          - $ref: '#/components/schemas/StaircaseMove'
          - type: 'null'
          description: A winning move, if there is one. Otherwise it is the move of the fewest stones allowed, from the largest heap or cell that has a move. It is `null` only when `terminal` is true.
        winning_moves:
          type: array
          items:
            $ref: '#/components/schemas/StaircaseMove'
          description: The winning moves, ordered by their indices. The list holds at most `limit` moves, and at most 1,000,000 numbers in all.
        complete:
          type: boolean
          description: Whether `winning_moves` holds every winning move.
        explanation:
          type: string
          description: Reasoning that can be checked by hand.
        after:
          oneOf:
          - $ref: '#/components/schemas/Steps'
          - type: 'null'
          description: Present with `?after=true`. It is the position that `best_move` leaves, or `null` if there is no move.
    Status:
      type: string
      description: |-
        `escaped` and `out_of_walls` are wins for the cat, and `trapped` and `enclosed` are wins for the catcher. After
        `resigned` and `timed_out`, either side may be the `winner`.
      enum:
      - playing
      - escaped
      - trapped
      - enclosed
      - out_of_walls
      - resigned
      - timed_out
    Steps:
      type: object
      description: A staircase.
      required:
      - steps
      properties:
        steps:
          type: array
          items:
            $ref: '#/components/schemas/WholeNumber'
          description: |-
            The stones on each step, where step 0 is the floor. A step may hold up to 10^18 stones in a request. In a
            reply, the position `after` a move may have more.
          maxItems: 1000000
      additionalProperties: false
    Strategy:
      type: string
      description: |-
        `wall_follower`, `shortest_path` and `two_distance` play the cat. `greedy` plays the catcher, and `perfect`
        and `random` play either side. `random` picks evenly among the legal moves, as a function of the position and
        the game's `seed`.
      enum:
      - wall_follower
      - shortest_path
      - two_distance
      - greedy
      - perfect
      - random
    SumHeap:
      oneOf:
      - $ref: '#/components/schemas/RuledHeap'
      - $ref: '#/components/schemas/Count'
      description: A heap with a rule of its own, or a plain size, which follows the body's `rule`.
    SumMove:
      type: object
      description: A move, which replaces one heap.
      required:
      - heap
      - leave
      properties:
        heap:
          type: integer
          format: int32
          minimum: 0
        leave:
          type: array
          items:
            $ref: '#/components/schemas/Count'
          description: The sizes of the heaps that replace `heap`, in ascending order. Empty heaps are left out.
          maxItems: 2
    SumVerdict:
      type: object
      required:
      - game
      - winner
      - verdict
      - terminal
      - nim_sum
      - best_move
      - winning_moves
      - complete
      - explanation
      - values
      properties:
        game:
          type: string
          description: The game's name.
          enum:
          - sum
        winner:
          $ref: '#/components/schemas/Player'
        verdict:
          type: string
          description: The same fact as `winner`, in the word that the game's contest problem uses.
          enum:
          - first
          - second
        terminal:
          type: boolean
          description: Whether the game is over, because no move exists.
        nim_sum:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
          - type: 'null'
          description: The xor that decides the game, or `null` if no xor does. It can be larger than 10^18.
        best_move:
          oneOf:
          - $ref: '#/components/schemas/SumMove'
          - type: 'null'
          description: A winning move, if there is one. Otherwise it is the move of the fewest stones allowed, from the largest heap or cell that has a move. It is `null` only when `terminal` is true.
        winning_moves:
          type: array
          items:
            $ref: '#/components/schemas/SumMove'
          description: The winning moves, ordered by their indices. The list holds at most `limit` moves, and at most 1,000,000 numbers in all.
        complete:
          type: boolean
          description: Whether `winning_moves` holds every winning move.
        explanation:
          type: string
          description: Reasoning that can be checked by hand.
        values:
          type: array
          items:
            $ref: '#/components/schemas/WholeNumber'
          description: Each heap's Sprague–Grundy value under normal play. `nim_sum` is their xor, or `null` under misère play.
        misere_theory:
          $ref: '#/components/schemas/MisereTheory'
        after:
          oneOf:
          - $ref: '#/components/schemas/RuledHeaps'
          - type: 'null'
          description: Present with `?after=true`. It is the position that `best_move` leaves, or `null` if there is no move.
    Threat:
      type: object
      description: A step that wins unless the catcher stops it first.
      required:
      - step
      - then
      properties:
        step:
          $ref: '#/components/schemas/Cell'
        then:
          type:
          - integer
          - 'null'
          format: int32
          description: The index of the lemma that holds once the cat is on `step`, or `null` for a step onto the edge.
          minimum: 0
    TokenGraph:
      type: object
      description: A directed graph, and the tokens on it.
      required:
      - moves
      - tokens
      properties:
        moves:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/GraphTarget'
          description: |-
            `moves[n]` lists the moves of a token on node n. Nodes are numbered from 0. A graph may have up to 1,000,000
            nodes, and up to 1,000,000 moves in all. Each node in a list counts as a move, and so does an empty list.
        tokens:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: |-
            The node that each token stands on. Several tokens may share a node. If a token can reach a cycle, it must be
            the only token, and no move may be a list. In a verdict's `after`, the tokens that a move leaves stand in the
            place of the token that moved.
          maxItems: 1000000
      additionalProperties: false
    Turn:
      type: object
      description: The client's move, the server's reply, and the session after both.
      required:
      - wall
      - cat_move
      - session
      properties:
        wall:
          oneOf:
          - $ref: '#/components/schemas/Cell'
            description: '`null` if no wall was placed.'
          - type: 'null'
        cat_move:
          oneOf:
          - $ref: '#/components/schemas/CatMove'
            description: '`null` if the cat did not move.'
          - type: 'null'
        session:
          $ref: '#/components/schemas/Session'
    TwoHeaps:
      type: object
      description: The two heaps of Wythoff's or Euclid's game.
      required:
      - heaps
      properties:
        heaps:
          type: array
          items:
            $ref: '#/components/schemas/Count'
          description: The stones in each of the two heaps.
          maxItems: 2
      additionalProperties: false
    WholeNumber:
      allOf:
      - minimum: 0
        pattern: ^[0-9]+$
      type:
      - integer
      - string
      format: int64
    WinRule:
      type: string
      description: The catcher wins when the cat cannot step (`trapped`), or as soon as the cat has no way out (`enclosed`).
      enum:
      - trapped
      - enclosed
    Winner:
      type: string
      description: Who wins with best play, or `unknown` if that was not proved in time.
      enum:
      - cat
      - catcher
      - unknown
    WythoffMove:
      type: object
      description: Take stones from one heap, or equally from both.
      required:
      - take
      properties:
        take:
          type: array
          items:
            $ref: '#/components/schemas/Count'
          description: The stones taken from each of the two heaps.
          maxItems: 2
          minItems: 2
    WythoffVerdict:
      type: object
      required:
      - game
      - winner
      - verdict
      - terminal
      - nim_sum
      - best_move
      - winning_moves
      - complete
      - explanation
      properties:
        game:
          type: string
          description: The game's name.
          enum:
          - wythoff
        winner:
          $ref: '#/components/schemas/Player'
        verdict:
          type: string
          description: The same fact as `winner`, in the word that the game's contest problem uses.
          enum:
          - first
          - second
        terminal:
          type: boolean
          description: Whether the game is over, because no move exists.
        nim_sum:
          oneOf:
          - $ref: '#/components/schemas/WholeNumber'
          - type: 'null'
          description: The xor that decides the game, or `null` if no xor does. It can be larger than 10^18.
        best_move:
          oneOf:
          - $ref: '#/components/schemas/WythoffMove'
          - type: 'null'
          description: A winning move, if there is one. Otherwise it is the move of the fewest stones allowed, from the largest heap or cell that has a move. It is `null` only when `terminal` is true.
        winning_moves:
          type: array
          items:
            $ref: '#/components/schemas/WythoffMove'
          description: The winning moves, ordered by their indices. The list holds at most `limit` moves, and at most 1,000,000 numbers in all.
        complete:
          type: boolean
          description: Whether `winning_moves` holds every winning move.
        explanation:
          type: string
          description: Reasoning that can be checked by hand.
        after:
          oneOf:
          - $ref: '#/components/schemas/TwoHeaps'
          - type: 'null'
          description: Present with `?after=true`. It is the position that `best_move` leaves, or `null` if there is no move.
  examples:
    body_timeout:
      value:
        code: body_timeout
        detail: The headers did not end within 10s. End them with an empty line.
        status: 408
        title: The request came too slowly
        type: urn:nimcat:problem:body_timeout
    body_too_large:
      value:
        code: body_too_large
        detail: Send a smaller body.
        status: 413
        title: The body is too large
        type: urn:nimcat:problem:body_too_large
    busy:
      value:
        code: busy
        detail: 'Too many long searches are waiting. Nothing was changed: try again as `Retry-After` says.'
        status: 503
        title: The server is busy
        type: urn:nimcat:problem:busy
    cell_occupied:
      value:
        code: cell_occupied
        detail: (2, 4) is already a wall. Choose an open cell.
        status: 409
        title: The cell is taken
        type: urn:nimcat:problem:cell_occupied
    game_not_over:
      value:
        code: game_not_over
        detail: A rematch comes after the game. Play it to its end, or resign.
        status: 409
        title: The game is not over
        type: urn:nimcat:problem:game_not_over
    game_over:
      value:
        code: game_over
        detail: 'The game is over: the cat has escaped. Undo, restart, or create a new session.'
        status: 409
        title: The game is over
        type: urn:nimcat:problem:game_over
    idempotency_key_reused:
      value:
        code: idempotency_key_reused
        detail: This `Idempotency-Key` was used for a different request. Make a new key for each move.
        status: 422
        title: The key belongs to another request
        type: urn:nimcat:problem:idempotency_key_reused
    internal:
      value:
        code: internal
        detail: The server failed, and nothing was changed. Please report this request's `X-Request-Id`.
        status: 500
        title: The server failed
        type: urn:nimcat:problem:internal
    invalid_input:
      value:
        code: invalid_input
        detail: The field `col` is missing from `walls[0]`. Add it.
        pointer: /walls/0/col
        status: 422
        title: The input is not valid
        type: urn:nimcat:problem:invalid_input
    key_required:
      value:
        code: key_required
        detail: 'Changing this session takes one of its keys, and joining it takes its invitation. Send either as `Authorization: Bearer KEY` or `Session-Key: KEY`.'
        status: 401
        title: The session needs a key
        type: urn:nimcat:problem:key_required
    limit_exceeded:
      value:
        code: limit_exceeded
        detail: '`rows` is out of range. Give 3 to 31.'
        pointer: /rows
        status: 422
        title: The input is past a limit
        type: urn:nimcat:problem:limit_exceeded
    malformed_header:
      value:
        code: malformed_header
        detail: '`If-Match` takes the session''s `ETag`, such as "3-9f2c41d7", or *.'
        status: 400
        title: A header cannot be read
        type: urn:nimcat:problem:malformed_header
    malformed_json:
      value:
        code: malformed_json
        detail: 'The body is not JSON: EOF while parsing an object at line 1 column 1.'
        status: 400
        title: The body is not JSON
        type: urn:nimcat:problem:malformed_json
    nim_invalid_input:
      value:
        code: invalid_input
        detail: In the field `heaps[1]`, -4 is negative. Give a whole number from 0 to 1000000000000000000.
        pointer: /heaps/1
        status: 422
        title: The input is not valid
        type: urn:nimcat:problem:invalid_input
    nim_limit_exceeded:
      value:
        code: limit_exceeded
        detail: In the field `heaps[0]`, 1e19 is too large. The most is 1000000000000000000.
        pointer: /heaps/0
        status: 422
        title: The input is past a limit
        type: urn:nimcat:problem:limit_exceeded
    no_such_deal:
      value:
        code: no_such_deal
        detail: None of the 512 boards that this seed offers with 2 walls can be won by the catcher.
        status: 422
        title: No board meets the conditions
        type: urn:nimcat:problem:no_such_deal
    not_adjacent:
      value:
        code: not_adjacent
        detail: (0, 0) is not next to the cat at (2, 2). Step to one of its open neighbours.
        status: 409
        title: The cell is not next to the cat
        type: urn:nimcat:problem:not_adjacent
    not_your_seat:
      value:
        code: not_your_seat
        detail: A side's key may only move, undo and resign for that side, and a rematch swaps the sides. Restarting and deleting take the owner's key, in a game that has an owner.
        status: 403
        title: The key may not do this
        type: urn:nimcat:problem:not_your_seat
    not_your_turn:
      value:
        code: not_your_turn
        detail: It is the cat's turn. Post its step to `/steps`.
        status: 409
        title: It is the other side's turn
        type: urn:nimcat:problem:not_your_turn
    nothing_to_undo:
      value:
        code: nothing_to_undo
        detail: You have no move to take back. Play one first.
        status: 409
        title: Nothing to undo
        type: urn:nimcat:problem:nothing_to_undo
    off_board:
      value:
        code: off_board
        detail: That cell is off the 11×11 board. Rows run from 0 to 10, and columns from 0 to 10.
        status: 422
        title: The cell is off the board
        type: urn:nimcat:problem:off_board
    ranked_game:
      value:
        code: ranked_game
        detail: The solver says nothing about a ranked game until it is over. Ask again then.
        status: 409
        title: A ranked game does not allow this
        type: urn:nimcat:problem:ranked_game
    rate_limited:
      value:
        code: rate_limited
        detail: The limit for a client is 20 a second. Wait as `Retry-After` says.
        status: 429
        title: Too many requests
        type: urn:nimcat:problem:rate_limited
    seat_open:
      value:
        code: seat_open
        detail: The invited player has not joined yet. Wait until `open_seat` is null, or delete the session.
        status: 409
        title: The invited player has not joined
        type: urn:nimcat:problem:seat_open
    seat_taken:
      value:
        code: seat_taken
        detail: This game has no open seat. You can still watch it, without a key.
        status: 409
        title: The game has no open seat
        type: urn:nimcat:problem:seat_taken
    session_not_found:
      value:
        code: session_not_found
        detail: No session has this id. It may have expired or been deleted. Create one with `POST /cat/sessions`.
        status: 404
        title: No such session
        type: urn:nimcat:problem:session_not_found
    store_unavailable:
      value:
        code: store_unavailable
        detail: The server cannot reach its session store. Try again shortly. A change that was under way may have been made, so repeat it with the same `Idempotency-Key`.
        status: 503
        title: The session store is unavailable
        type: urn:nimcat:problem:store_unavailable
    too_many_sessions:
      value:
        code: too_many_sessions
        detail: 'The server has no room for another session of yours. Delete those that you are done with. Nothing was changed: try again as `Retry-After` says.'
        status: 503
        title: No room for another session
        type: urn:nimcat:problem:too_many_sessions
    unsupported_encoding:
      value:
        code: unsupported_encoding
        detail: The body is sent as `gzip`. Send it uncompressed.
        status: 415
        title: The body is compressed
        type: urn:nimcat:problem:unsupported_encoding
    version_mismatch:
      value:
        code: version_mismatch
        detail: The session is not as you saw it, and is now at version 3. Get it again before you change it.
        status: 412
        title: The session has changed
        type: urn:nimcat:problem:version_mismatch
  securitySchemes:
    session_key:
      type: http
      scheme: bearer
      description: One of a session's `keys`, or the `key` of a seat. To join a game, it is the `invitation`.
    session_key_header:
      type: apiKey
      in: header
      name: Session-Key
      description: The same key, for a client behind a proxy that uses `Authorization` itself.
tags:
- name: Nim
  description: Who wins a position of Nim or a relative, by which moves, and why.
- name: Cat sessions
  description: Games of Circle the Cat that the server keeps. The id is enough to play one, unless it has keys.
- name: Cat positions
  description: Questions about a Circle the Cat position. Nothing is stored.
- name: Service
  description: The service itself.
