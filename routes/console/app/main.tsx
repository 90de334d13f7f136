import { render } from 'preact'
import { App } from './app.js'
import { ignoreRepeatedPresses } from './lib/repeated-presses.js'

ignoreRepeatedPresses()
render(<App />, document.body.appendChild(document.createElement('div')))
